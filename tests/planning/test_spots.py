import pytest

from fabrication.planning.plan import plan
from fabrication.problems import BadInput
from fabrication.spec.load import load_kit

SPEC = """
format = 1
name = "Places"
[cards.mat]
count = 2
size = "150 x 150 mm"
layout = "mat.toml"
[cards.deck]
count = 1
size = "60 x 90 mm"
[tokens.discs]
count = 1
make = "print"
shape = "round"
size = "20 mm"
[bought.dice]
count = 1
"""
CARD = 'holds = "cards.deck"\nwidth = 90\nheight = 60'


def problems(make_kit, part, *overrides):
    folder = make_kit(SPEC, **{"mat.toml": f"format = 1\n[[part]]\n{part}"})
    return [problem for problem in plan(load_kit(folder, overrides)).problems if problem.severity == "error"]


@pytest.mark.parametrize(
    ("part", "fits"),
    [
        (CARD, True),
        (CARD.replace("60", "59.9"), False),
        ('holds = "tokens.discs"\nshape = "circle"\nwidth = 20', True),
        ('holds = "tokens.discs"\nshape = "circle"\nwidth = 19.9', False),
        ('holds = "bought.dice"\nshape = "circle"\nwidth = 22.7', True),
        ('holds = "bought.dice"\nshape = "circle"\nwidth = 22.5', False),
        ('holds = "bought.dice"\ntimes = 9', True),
        ('holds = "bought.dice"\ntimes = 10', False),
        ('holds = "{pawn?}"\nwidth = 1', True),
    ],
)
def test_a_piece_must_fit_the_part_that_holds_it(make_kit, part, fits):
    assert len(problems(make_kit, part)) == (not fits)


@pytest.mark.parametrize(
    ("finish", "size"), [("laminate=sealed", "66.35 x 96.35"), ("sleeve=true", "63 x 93")]
)
def test_a_card_is_measured_as_it_is_finished(make_kit, finish, size):
    (problem,) = problems(make_kit, CARD, f"cards.deck.{finish}")
    assert f"is 90 x 60 mm, and the finished piece is {size} mm (see " in problem.cause


def test_an_unknown_component_is_answered_with_the_nearest(make_kit):
    with pytest.raises(BadInput, match=r'mat\.toml:2.*Did you mean "bought\.dice"'):
        problems(make_kit, 'holds = "bought.die"')
