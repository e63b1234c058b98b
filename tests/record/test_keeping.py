"""`made --keep`, and the trays that stay while they hold their contents."""

from collections import Counter
from pathlib import Path

import pytest

from fabrication import load_kit, plan
from fabrication.workshop.logbook.files import open_logbook

TRAYS = """format = 1
name = "T"
[box]
bought = true
inside = "200 x 170 x 50 mm"
[trays]
bed = "120 x 120 x 120 mm"
[bought.deck]
count = 52
[bought.dice]
count = 6
[bought.chips]
count = 20
"""


@pytest.fixture
def tokens(bench):
    """Four that fill their only sheet."""
    bench.start("knot", "300 x 300", "100 x 100", "count = 4", 'count = 4\nlabel = "A"')
    bench.make()
    return bench


@pytest.fixture
def trays(bench, no_files):
    """The names of those that were printed first."""
    bench.spec.write_text(TRAYS)
    return [tray["name"] for tray in bench.make("3d")["box"]["trays"]]


def recut_of(bench):
    """The names of the trays to print, and the stowage of the whole game."""
    design = plan(load_kit(bench.spec), made=open_logbook(bench.spec).made)
    assert design.ok
    return [solid.title for solid in design.solids if solid.noun == "tray"], design.storage.stowage


def test_keeping_is_offered_and_then_fits(tokens):
    tokens.edit('"A"', '"B"')
    said = tokens.said(tokens.recut(status=1))
    assert "keeping 4 parts with the artwork as you made it (gamefab made --keep tokens.a)" in said
    tokens.follow(said)
    assert tokens.recut()["sheets"] == []
    assert not tokens.run("made", "--keep", "tokens.a")["changed"]


def test_a_kept_piece_does_for_that_design_and_its_own_alone(tokens):
    tokens.edit('"A"', '"B"', "sheets = 1", "sheets = 2")
    tokens.run("made", "--keep", "b-2")
    assert tokens.ids(tokens.recut()) == ["tokens.a/b-1", "tokens.a/b-3", "tokens.a/b-4"]
    tokens.edit('"B"', '"C"')
    assert len(tokens.ids(tokens.recut())) == 4
    tokens.edit('"C"', '"A"')
    assert tokens.ids(tokens.recut()) == []


def test_a_kept_piece_can_be_spoiled_and_keeping_undone(tokens):
    tokens.edit('"A"', '"B"', "sheets = 1", "sheets = 2")
    tokens.run("made", "--keep", "B")
    tokens.run("made", "--spoiled", "b-3")
    assert tokens.ids(tokens.recut()) == ["tokens.a/b-3"]
    for _ in range(2):
        tokens.run("made", "--undo")
    assert len(tokens.ids(tokens.recut())) == 4


def test_another_shape_is_not_offered_and_is_kept_with_a_warning(tokens):
    tokens.edit("square", "round")
    assert "--keep" not in str(tokens.recut(status=1))
    assert "may not fit" in tokens.said(tokens.run("made", "--keep", "tokens.a"))
    assert tokens.recut()["sheets"] == []


def test_many_kept_or_spoiled_pieces_are_counted_and_not_listed(tokens):
    tokens.edit("square", "round")
    result = tokens.gamefab("made", "--keep", "tokens.a")
    assert result.stdout.splitlines()[:-1] == ["Kept 4 pieces of tokens.a as made."]
    assert "changed on 4 pieces of tokens.a, so" in result.stderr
    assert tokens.gamefab("made", "--spoiled", "ply-01").stdout.splitlines()[:-1] == [
        "Spoiled 4 pieces of tokens.a."
    ]


def test_what_was_never_made_cannot_be_kept(tokens):
    tokens.edit("count = 4", "count = 5")
    assert "none to keep" in tokens.said(tokens.run("made", "--keep", "a-5", status=2))
    assert "not a piece of this game" in tokens.said(tokens.run("made", "--keep", "unicorn", status=2))


@pytest.mark.parametrize("one, five", [("One", "Five"), ("Coin", "Coin")])
def test_pieces_that_were_replaced_are_not_offered_for_more_of_another(bench, one, five):
    def coins(ones, icon):
        rows = f"name,picture,quantity\n{one},circle,{ones}\n{five},{icon},2\n"
        Path("coins.csv").write_text(rows, encoding="utf-8")

    bench.start("knot", "count = 4", 'data = "coins.csv"')
    coins(1, "crown")
    bench.make()
    coins(1, "star")
    assert "on 2 parts. To keep the old ones" in " ".join(bench.make("laser", "--changed")["notes"])
    coins(4, "star")
    assert "--keep" not in str(bench.recut())
    assert "none to keep" in bench.said(bench.run("made", "--keep", "tokens.a", status=2))


def test_a_new_name_is_offered_the_pieces_of_the_last_one_alone(tokens):
    tokens.edit('"A"', '"B"', "sheets = 1", "sheets = 4")
    assert 'if "A" is now "B"' in " ".join(tokens.make("laser", "--changed")["notes"])
    tokens.edit("count = 4", "count = 6")
    assert "--keep" not in str(tokens.recut())
    tokens.edit('"B"', '"C"')
    assert 'on 4 parts, if "B" is now "C".' in " ".join(tokens.recut()["notes"])


def test_spoiling_takes_the_design_that_is_in_use(tokens):
    tokens.edit("square", "round", "sheets = 1", "sheets = 3")
    tokens.cut_again()
    tokens.run("made")
    tokens.edit("round", "square")
    tokens.run("made", "--spoiled", "a-2")
    assert tokens.ids(tokens.recut()) == ["tokens.a/a-2"]


def test_a_reprinted_card_keeps_its_id(bench):
    bench.start("two-builds")
    bench.make("laser,print")
    bench.run("made", "--spoiled", "cards.d/a-3")
    bench.run("build", "--changed", "--only", "print")
    assert bench.run("made")["pieces"][-1] == "cards.d/a-3"


def test_keeping_is_offered_for_an_old_record_too(tokens):
    tokens.as_format_1()
    tokens.edit('"A"', '"B"', "sheets = 1", "sheets = 2")
    assert tokens.follow(" ".join(tokens.recut()["notes"]))["problems"] == []
    assert tokens.recut()["sheets"] == []
    tokens.edit("square", "round")
    assert "--keep" not in str(tokens.recut())


@pytest.mark.parametrize(
    ("old", "new", "total"),
    [
        ("count = 6", "count = 3", 75),
        ("count = 52", "count = 54", 80),
        ("chips]", "clay-chips]", 78),
    ],
)
def test_trays_that_hold_their_contents_are_kept(bench, trays, old, new, total):
    bench.edit(old, new)
    to_print, stowage = recut_of(bench)
    assert (to_print, [tray.name for tray in stowage.trays]) == ([], trays)
    assert sum(count for place in stowage.places for _, count in place.shares) == total


def test_a_new_piece_gets_a_tray_in_place_of_a_spacer(bench, trays):
    bench.edit("[bought.dice]", '[bought.cubes]\ncount = 9\nsize = "8 x 8 x 8 mm"\n[bought.dice]')
    to_print, stowage = recut_of(bench)
    assert (to_print, [tray.name for tray in stowage.trays]) == (["03-cubes"], [*trays, "03-cubes"])


def pockets_of(stowage, name):
    """The tray, the kind of pocket and all that the pocket holds, wherever this thing lies."""
    found = []
    for tray in stowage.trays:
        for pocket in tray.pockets:
            held = Counter()
            for place in (place for place in stowage.places if pocket.space.holds(place.block)):
                held.update({content.name: count for content, count in place.shares})
            found += [(tray.name[:2], pocket.kind, held)] if name in held else []
    return found


def test_new_rows_of_a_table_get_a_new_tray_and_join_nothing(bench, no_files):
    rows = "name,quantity,size,thickness,kind\nShares,5,44 x 67 mm,,cards\nNotes,36,44 x 67 mm,,cards\n"
    Path("all.csv").write_text(rows, encoding="utf-8")
    bench.spec.write_text(TRAYS.partition("[trays]")[0] + '[bought.contents]\ndata = "all.csv"')
    bench.make("3d")
    Path("all.csv").write_text(rows + "Promos,20,44 x 67 mm,,cards\nCoins,20,22 mm,2 mm,\n", encoding="utf-8")
    to_print, stowage = recut_of(bench)
    assert (len(to_print), len(stowage.trays)) == (1, 2)
    assert pockets_of(stowage, "Promos") == [("02", "card well", {"Promos": 20})]
    assert pockets_of(stowage, "Coins") == [("02", "token bin", {"Coins": 20})]


def test_loose_pieces_stay_out_of_an_empty_card_well(bench, trays):
    bench.edit("[bought.deck]\ncount = 52", '[bought.cubes]\ncount = 4\nsize = "8 x 8 x 8 mm"')
    assert pockets_of(recut_of(bench)[1], "Cubes") == [("03", "token bin", {"Cubes": 4})]


def test_a_thing_that_outgrows_its_pocket_moves_whole(bench, trays):
    bench.edit("count = 6", "count = 24")
    assert pockets_of(recut_of(bench)[1], "Dice") == [("03", "dice pocket", {"Dice": 24})]


def test_a_deck_joins_its_like_where_no_new_tray_has_room(bench, no_files):
    bench.spec.write_text(TRAYS.partition("[bought.dice]")[0].replace("200 x 170", "72 x 97"))
    bench.make("3d")
    bench.edit("[bought.deck]", "[bought.promo-cards]\ncount = 30\n[bought.deck]")
    to_print, stowage = recut_of(bench)
    assert (to_print, pockets_of(stowage, "Deck")) == (
        [],
        [("01", "card well", {"Deck": 52, "Promo cards": 30})],
    )


def test_only_an_outgrown_tray_is_printed_again(bench, trays):
    bench.edit("[bought.deck]", '[bought.deck]\nsize = "67 x 93 mm"')
    to_print, stowage = recut_of(bench)
    assert (to_print, [tray.name for tray in stowage.trays]) == (["03-deck"], [*trays, "03-deck"])
    bench.make("3d", "--changed")
    assert recut_of(bench)[0] == []


def test_other_settings_ask_for_other_trays(bench, trays):
    bench.edit("[trays]", '[trays]\nclearance = "0.2 mm"')
    assert recut_of(bench)[0] == trays


def test_a_box_keeps_the_size_of_trays_that_were_printed_before_it(bench, trays):
    wood = '[stock.ply]\nsize = "400 x 400 mm"\nthickness = "3 mm"\n[box]\ndividers = "trays"'
    bench.edit('[box]\nbought = true\ninside = "200 x 170 x 50 mm"', wood)
    to_print, stowage = recut_of(bench)
    assert (to_print, stowage.inside) == ([], (200, 170, 50))


def test_trays_of_format_2_still_open(bench):
    """The record holds the trays as they are planned, so this pins those types."""
    bench.spec.write_text(TRAYS.replace("count = 6", "count = 3"))
    Path("made.json").write_bytes((Path(__file__).parent / "released" / "trays-format-2.json").read_bytes())
    assert "Nothing has changed: all of it is made." in bench.recut()["notes"]


def test_wooden_trays_are_kept_while_they_hold_their_contents(bench):
    wood = '[stock.ply]\nsize = "300 x 300 mm"\nthickness = "3 mm"\n[box]\ndividers = "wood"'
    bench.spec.write_text(TRAYS.replace("[box]", wood))
    bench.make()
    bench.edit("count = 20", "count = 12")
    assert bench.recut()["sheets"] == []


def test_a_lid_keeps_the_strips_that_it_was_made_with(bench):
    bench.spec.write_text((Path(__file__).parents[1] / "stowage/kits/migrate.toml").read_text())
    bench.make()
    bench.edit("count = 50", "count = 40")
    assert bench.recut()["sheets"] == []
