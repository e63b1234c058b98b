from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from fabrication.rules import Bag, Deck, Result, binomial, dice_totals, one_in, percent, roll


def test_a_bag_draws_evenly_and_a_short_one_gives_what_it_has():
    bag, seen = Bag("abc", Random(1)), Counter()
    for _ in range(3000):
        drawn = bag.draw(1)
        seen.update(drawn)
        bag.put_back(drawn)
    assert all(900 < seen[piece] < 1100 for piece in "abc")
    assert sorted(bag.draw(5)) == ["a", "b", "c"] and not bag.draw(1)


def test_a_deck_deals_its_rest_before_the_discards():
    deck = Deck(range(5), Random(1))
    first = deck.deal(3)
    deck.discard(first)
    second = deck.deal(4)
    assert sorted(first + second[:2]) == [0, 1, 2, 3, 4] and set(second[2:]) < set(first)
    assert len(deck.deal(9)) == 1


def test_a_seed_gives_the_same_throws_on_every_face():
    assert roll(Random(3), 200, sides=10) == roll(Random(3), 200, sides=10)
    assert set(roll(Random(3), 200, sides=10)) == set(range(1, 11))


def test_exact_chances_agree_with_listing_every_throw():
    throws = list(product(range(1, 7), repeat=3))
    assert dice_totals(3) == {total: Fraction(n, 216) for total, n in Counter(map(sum, throws)).items()}
    for hits in range(-1, 5):
        assert binomial(hits, 3, Fraction(1, 6)) == Fraction(sum(t.count(6) == hits for t in throws), 216)


@pytest.mark.parametrize(
    ("chance", "share", "odds"),
    [
        (0, "0%", "never"),
        (0.438, "43.8%", "1 in 2.3"),
        (1 / 30940, "0.00323%", "1 in 30,940"),
        (0.99999, "99.999%", "1 in 1.0"),
    ],
)
def test_chances_read_well(chance, share, odds):
    assert (percent(chance), one_in(chance)) == (share, odds)


def test_equal_scores_share_a_place():
    result = Result.ranked([5, 9, 9, 1], "time")
    assert result.places == (3, 1, 1, 4) and result.winners == (1, 2)
