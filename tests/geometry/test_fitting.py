import math

import pytest

from fabrication.geometry import Contour, fit_arcs, flatten_path, path_of, rectangle


def test_a_fine_polygon_becomes_a_few_arcs():
    points = tuple((20 * math.cos(i * math.pi / 100), 20 * math.sin(i * math.pi / 100)) for i in range(200))
    fitted = fit_arcs(Contour(points))
    assert len(fitted.points) <= 6
    assert fitted.signed_area == pytest.approx(400 * math.pi, rel=1e-3)


def test_corners_stay_corners():
    assert set(fit_arcs(rectangle(10, 5)).points) == {(0, 0), (10, 0), (10, 5), (0, 5)}


def test_arcs_survive_the_way_through_curves():
    [flat] = flatten_path(path_of(rectangle(30, 20, 5)))
    assert flat.signed_area == pytest.approx(600 - (4 - math.pi) * 25, rel=1e-3)
