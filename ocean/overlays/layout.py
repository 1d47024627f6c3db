"""Where a design area lies in a picture."""

from dataclasses import dataclass

Pair = tuple[float, float]


@dataclass(frozen=True)
class Layout:
    """`pixel = design * scale + offset`, where the picture's top left corner is (0, 0)."""

    scale: Pair
    offset: Pair = (0.0, 0.0)

    @staticmethod
    def stretched(area: Pair, picture: Pair) -> "Layout":
        """It fills the picture, whatever that does to its shape."""
        return Layout((picture[0] / area[0], picture[1] / area[1]))

    @staticmethod
    def fitted(area: Pair, picture: Pair) -> "Layout":
        """As large as fits, and centred. Circles stay round."""
        scale = min(Layout.stretched(area, picture).scale)
        spare_x, spare_y = picture[0] - scale * area[0], picture[1] - scale * area[1]
        return Layout((scale, scale), (spare_x / 2, spare_y / 2))

    def to_picture(self, x: float, y: float) -> Pair:
        """From design pixels."""
        return x * self.scale[0] + self.offset[0], y * self.scale[1] + self.offset[1]

    def to_design(self, x: float, y: float) -> Pair:
        """From the picture's pixels."""
        return (x - self.offset[0]) / self.scale[0], (y - self.offset[1]) / self.scale[1]
