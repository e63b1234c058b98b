import math

import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from fabrication.geometry import (
    Contour,
    Shape,
    Transform,
    circle,
    hexagon,
    offset,
    polygon,
    rectangle,
    triangle,
)


def test_a_rectangle_grows_by_the_distance_on_each_side():
    assert offset(Shape(rectangle(30, 20)), 0.1).bounds == pytest.approx((-0.1, -0.1, 30.1, 20.1))


@pytest.mark.parametrize("anticlockwise", [True, False])
def test_a_hole_shrinks_whichever_way_it_runs(anticlockwise):
    hole = circle(10).transformed(Transform.move(5, 5)).wound(anticlockwise=anticlockwise)
    grown = offset(Shape(rectangle(30, 20), (hole,)), 0.1)
    assert abs(grown.holes[0].signed_area) == pytest.approx(math.pi * 4.9**2)


def test_a_circle_stays_true_arcs():
    grown = offset(Shape(circle(38.1)), 0.1).outline
    assert len(grown.points) <= 4
    assert grown.length == pytest.approx(math.pi * 38.3)


def test_a_hole_narrower_than_the_kerf_is_refused():
    slit = rectangle(10, 0.1).transformed(Transform.move(5, 5))
    with pytest.raises(ValueError):
        offset(Shape(rectangle(30, 20), (slit,)), 0.1)


def test_regular_outlines_have_their_textbook_areas():
    assert hexagon(20).signed_area == pytest.approx(math.sqrt(3) / 2 * 20**2)
    assert triangle(20).signed_area == pytest.approx(math.sqrt(3) / 4 * 20**2)
    assert rectangle(30, 20, 3).signed_area == pytest.approx(600 - (4 - math.pi) * 9)


@given(st.lists(st.floats(10, 30), min_size=4, max_size=9), st.floats(0, 2), st.floats(0.01, 0.3))
def test_a_beam_along_the_offset_leaves_the_part(radii, corner, half_kerf):
    turn = 2 * math.pi / len(radii)
    shape = Shape(
        polygon([(r * math.cos(i * turn), r * math.sin(i * turn)) for i, r in enumerate(radii)], corner)
    )
    left = offset(shape, half_kerf).polygon.buffer(-half_kerf)
    assert shapely.symmetric_difference(left, shape.polygon).area < 0.01 * shape.outline.length


def test_a_mirrored_or_reversed_arc_bounds_the_same_area():
    half_disc = Contour(((0, 0), (10, 0)), (0.0, 1.0))
    assert half_disc.signed_area == pytest.approx(12.5 * math.pi)
    assert half_disc.reversed().signed_area == pytest.approx(-12.5 * math.pi)
    assert half_disc.transformed(Transform.scale(1, -1)).bounds == pytest.approx((0, -5, 10, 0))
