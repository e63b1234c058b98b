"""A picture column's cells that name no picture."""

from tests.faces.pages import deck_of, words


def test_a_bad_name_is_reported_at_its_row_with_the_name_that_was_meant(make_kit):
    table = "name,picture\nA,owl.svg\nB,wether-lightning\nC,owl.svg\nD,cat\nE,hatt.svg\nF,art/hat\n"
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="4"/></svg>'
    deck = deck_of(make_kit, table=table, **{"owl.svg": svg, "hat.svg": svg, "art/hat.svg": svg})
    meant = [(p.severity, p.where, p.remedy.partition("?")[0]) for p in deck.problems]
    assert meant == [
        ("warning", "deck.csv:3", 'Did you mean "weather-lightning"'),
        ("error", "deck.csv:6", 'Did you mean "hat.svg"'),
        ("warning", "deck.csv:7", 'Did you mean "art/hat.svg"'),
    ]
    assert deck.problems[1].cause == '"E": The picture "hatt.svg" does not exist.'


def test_a_note_is_printed_and_its_warning_quotes_it(make_kit):
    deck = deck_of(make_kit, table="name,art\nStorm,a ship at sea\n")
    (problem,) = deck.problems
    assert problem.severity == "warning" and '"a ship at sea" under "art"' in problem.cause
    assert words(deck.faces[0].front) == "Storm art: a ship at sea"
