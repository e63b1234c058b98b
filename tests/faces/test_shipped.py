import pytest
import shapely

from fabrication.faces.deck import draw_deck, draw_face
from fabrication.faces.engrave import engrave
from fabrication.faces.layout.reading import shipped_layouts
from fabrication.spec.load import load_kit
from tests.faces.pages import STOCK, deck_of, words

FILLED = {
    "plain": {"text": "Deal three damage.", "picture": "fire", "cost": "3"},
    "modifier": {"text": "Four are enough.", "example": "5h 6c 7c 8d", "kind": "SHAPE", "flavour": "No"},
    "scene": {"plot": "A mule sees it all.", "budget": "4", "roles": "Mule|1|Hee;Teller|3|No;Judge|6|Talk"},
    "recipe": {"icon": "heart", "needs": "2 nettle; 1 frog; 7 moon"},
    "character": {"stats": "HP: 160; Attack: 20", "skills": "Fright|Deal 40.;Fade|Hide.", "motto": "Boo."},
}
SHOWN = {
    "plain": "Deal three damage. cost: 3",
    "modifier": "SHAPE Four are enough. No",
    "scene": "mule $4 Mule Teller Judge",
    "recipe": "2 nettle frog 7×",
    "character": "160 HP Attack Fright Hide. Boo.",
}


@pytest.mark.parametrize("layout", FILLED)
@pytest.mark.parametrize(
    ("make", "size"),
    [("print", size) for size in ("poker", "mini", "tarot", "square", "88 x 63 mm")] + [("laser", "poker")],
)
def test_a_card_layout_shows_its_columns_at_any_size(make_kit, layout, make, size):
    cells = {"name": "OWL", **FILLED[layout]}
    table = f"{','.join(cells)}\n{','.join(cells.values())}\n"
    deck = deck_of(make_kit, None, table, keys=f'layout = "{layout}"\nmake = "{make}"\nsize = "{size}"')
    assert not deck.problems
    shown = words(deck.faces[0].front).replace(" ", "")
    assert all(word in shown for word in ("OWL", *SHOWN[layout].split()))


@pytest.mark.parametrize("layout", shipped_layouts())
@pytest.mark.parametrize("make", ["print", "laser"])
def test_every_layout_needs_no_more_than_a_name(make_kit, layout, make):
    deck = deck_of(make_kit, keys=f'layout = "{layout}"\nmake = "{make}"')
    assert not deck.problems
    assert words(deck.faces[0].front).lower() in ("one", "test", "deck", "one 2 to 4")


@pytest.mark.parametrize(
    ("shape", "size"), [("square", 20), ("round", 22), ("hex", 22), ("triangle", 36), ("l.svg", 40)]
)
def test_a_token_keeps_its_icon_and_name_clear_of_any_outline(make_kit, shape, size):
    outline = (
        '<svg xmlns="http://www.w3.org/2000/svg" width="4cm" height="4cm" viewBox="0 0 4 4">'
        '<path d="M0 0H2V2H4V4H0Z"/></svg>'
    )
    spec = f'format = 1\nname = "T"\n{STOCK}[tokens.t]\ndata = "t.csv"\nshape = "{shape}"\nsize = "{size} mm"'
    deck = draw_deck(
        load_kit(make_kit(spec, **{"t.csv": "name,icon\nMoss,leaf\n", "l.svg": outline})), "tokens.t"
    )
    marks = engrave(deck.faces[0].front, within=shapely.box(-99, -99, 99, 99))
    (border,) = marks.scores
    assert not deck.problems and len(marks.fills) >= 5
    assert all(shapely.Polygon(border.flattened()).contains(fill.polygon) for fill in marks.fills)


@pytest.mark.parametrize(
    ("make", "size"), [("print", "66 x 36 mm"), ("print", "100 x 50 mm"), ("laser", "66 x 36 mm")]
)
def test_money_shows_each_denomination_of_its_table(make_kit, make, size):
    table = "name,currency,value,quantity,icon\nones,£,1,30,cactus\ngrands,£,1000,5,\n"
    deck = deck_of(make_kit, None, table, keys=f'layout = "money"\nmake = "{make}"\nsize = "{size}"')
    assert not deck.problems and deck.count == 35
    assert [words(face.front).replace(" ", "") for face in deck.faces] == ["TEST£1", "TEST£1000"]


@pytest.mark.parametrize("size", [(288, 288), (200, 60), (60, 90)])
def test_the_lid_bears_the_name(make_kit, size):
    kit = load_kit(make_kit('format = 1\nname = "Night Market"'))
    drawing, problems = draw_face(kit, "lid", size, {}, where="game.toml")
    assert not problems and words(drawing) == "Night Market"


@pytest.mark.parametrize("layout", ["lid", "board", "recipe", "plain"])
def test_a_frame_is_scored_on_wood_since_engraving_it_sweeps_the_whole_face(make_kit, layout):
    kit = load_kit(make_kit('format = 1\nname = "Night Market"'))
    drawing, _ = draw_face(kit, layout, (63.5, 88.9), {"name": "Owl"}, where="game.toml")
    marks = engrave(drawing, within=shapely.box(0, 0, 63.5, 88.9))
    assert marks.scores and max(fill.bounds.height for fill in marks.fills) < 88.9 / 2


def test_a_copied_layout_draws_as_the_shipped_one_and_nothing_is_overwritten(gamefab, make_kit, tmp_path):
    assert all(name in gamefab("layouts").output for name in FILLED)
    assert gamefab("layouts", "scene", "kit/mine").exit_code == 0
    own, shipped = (deck_of(make_kit, keys=f'layout = "{name}"') for name in ("mine.toml", "scene"))
    assert own.faces[0].front == shipped.faces[0].front
    assert gamefab("layouts", "plain", "kit/mine.toml").exit_code == 2
    assert (tmp_path / "kit" / "mine.toml").read_bytes() == shipped_layouts()["scene"].read_bytes()


def test_icons_can_be_searched(gamefab):
    assert "mushroom-outline" in gamefab("layouts", "--icons", "Mushroom").output.split()
    assert 'Did you mean "plain"' in gamefab("layouts", "plane").output
