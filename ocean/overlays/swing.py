"""The hero, the rope and the boxes in pymunk. Callers use design pixels and real seconds."""

import math

import pymunk
from pymunk import Vec2d

from ocean.arrays import Floats
from ocean.overlays.course import FLOOR, HERO_SIDE, START
from ocean.overlays.model import STEP_S
from ocean.scene.overlays import HookKeys

_PIXELS_A_METRE = 30.0
_PACE = 2.0  # Seconds of physics in a real one.
_SUBSTEPS = 4
_SUBSTEP_S = _PACE * STEP_S / _SUBSTEPS
_TOP_SPEED = 16.0  # m/s. A substep then moves the hero a fifth of the floor's thickness.
_REELING_BOOST = 1.01  # A step.
_HANGING_DRAG = 0.975  # A step, once it is reeled in. Else it would whirl for ever.
_ROPE_STRENGTH = 400.0  # N. It cannot drag the hero through a box that is in the way.
_ROPE_ERROR_LEFT = 0.7 ** (1 / _SUBSTEP_S)  # After a second. pymunk's own lags by half a metre.
_FLOOR_FRICTION, _BOX_FRICTION = 0.8, 0.05
_BOUNCE = 0.3
_BUOYANCY = 2.0  # Against its weight, when wholly under. So it floats half out.
_WATER_DRAG = 0.9  # The share of its speed that it keeps over a step, when wholly under.


class Swing:
    """A new one always plays out alike, since pymunk is deterministic."""

    def __init__(self, boxes: Floats, keys: HookKeys) -> None:
        self._boxes = boxes / _PIXELS_A_METRE
        self._reel_a_substep = keys.reel_speed / _PIXELS_A_METRE * STEP_S / _SUBSTEPS
        self._space = pymunk.Space()
        self._space.gravity = (0, keys.gravity)
        self._space.collision_slop = 0.01  # m
        self._hero = pymunk.Body(mass=1, moment=math.inf)
        outline = pymunk.Poly.create_box(self._hero, (HERO_SIDE / _PIXELS_A_METRE,) * 2)
        outline.friction = outline.elasticity = 1.0  # These multiply the other shape's.
        self._space.add(self._hero, outline)
        self._fix([side / _PIXELS_A_METRE for side in FLOOR], _FLOOR_FRICTION, bounce=0.0)
        self._shapes = [self._fix(box, _BOX_FRICTION, _BOUNCE) for box in self._boxes.tolist()]
        self._rope: pymunk.PinJoint | None = None
        self._shortest = 0.0
        self.hooked: int | None = None
        """The box that the rope is on."""
        self.return_to_start()

    @property
    def position(self) -> Vec2d:
        """Of the hero's centre."""
        return self._hero.position * _PIXELS_A_METRE

    @property
    def velocity(self) -> Vec2d:
        """The hero's."""
        return self._hero.velocity * (_PIXELS_A_METRE * _PACE)

    @property
    def rope_length(self) -> float | None:
        """None with no rope."""
        return self._rope.distance * _PIXELS_A_METRE if self._rope else None

    def box_at(self, x: float, y: float) -> int | None:
        """Only the boxes are asked, so a point can never hit the hero or the floor."""
        point = Vec2d(x, y) / _PIXELS_A_METRE
        depths = [shape.point_query(point).distance for shape in self._shapes]
        return depths.index(min(depths)) if min(depths) <= 0 else None

    def hook(self, box: int) -> None:
        """Join the hero to a box at their present distance, instead of any other."""
        self.unhook()
        x, y, width, height = self._boxes[box].tolist()
        self._rope = pymunk.PinJoint(self._hero, self._space.static_body, (0, 0), (x, y))
        self._rope.error_bias, self._rope.max_force = _ROPE_ERROR_LEFT, _ROPE_STRENGTH
        self._space.add(self._rope)
        # Their corners touch at this length. On a shorter rope the joint would fight the contact.
        reach = HERO_SIDE / _PIXELS_A_METRE
        self._shortest = min(math.hypot(width + reach, height + reach) / 2, self._rope.distance)
        self.hooked = box

    def unhook(self) -> None:
        """The hero flies on."""
        if self._rope:
            self._space.remove(self._rope)
        self._rope = self.hooked = None

    def return_to_start(self) -> None:
        """At rest on the floor."""
        self._hero.position, self._hero.velocity = Vec2d(*START) / _PIXELS_A_METRE, (0, 0)

    def step(self, submerged: float) -> None:
        """One step of real time, with that share of the hero under water."""
        hero = self._hero
        if self._rope:
            is_reeling = self._rope.distance > self._shortest
            hero.velocity *= _REELING_BOOST if is_reeling else _HANGING_DRAG
        hero.velocity *= _WATER_DRAG**submerged
        for _ in range(_SUBSTEPS):
            if self._rope:
                self._rope.distance = max(
                    self._rope.distance - self._reel_a_substep, self._shortest
                )
            hero.force = self._space.gravity * (-_BUOYANCY * submerged * hero.mass)
            self._space.step(_SUBSTEP_S)
            hero.velocity *= _TOP_SPEED / max(hero.velocity.length, _TOP_SPEED)

    def _fix(self, box: list[float], friction: float, bounce: float) -> pymunk.Poly:
        x, y, width, height = box
        bounds = pymunk.BB(x - width / 2, y - height / 2, x + width / 2, y + height / 2)
        shape = pymunk.Poly.create_box_bb(self._space.static_body, bounds)
        shape.friction, shape.elasticity = friction, bounce
        self._space.add(shape)
        return shape
