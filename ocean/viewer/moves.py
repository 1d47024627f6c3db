"""The commands that change the way of moving. Each needs the scene to have been drawn."""

from ocean.scene.places import track_of
from ocean.scene.schema import own_count
from ocean.viewer.session import Session


def toggle_ride(session: Session) -> None:
    """Ride the waves, or fly again."""
    session.leave_helm()
    if session.pilot.ride:
        session.pilot.fly_free()
    else:
        session.pilot.ride_waves()


def follow_next(session: Session) -> None:
    """Each object, buoy and vessel that is there in turn, and after the last, none."""
    session.leave_helm()
    pilot, scene = session.pilot, session.scene
    there, followed = (
        list(range(own := own_count(scene))),
        pilot.followed(scene),
    )
    there += (own + pilot.state.traffic.present()).tolist() if pilot.state.traffic else []
    if later := [index for index in there if followed is None or index > followed]:
        pilot.follow(scene, later[0])
    elif there:
        pilot.fly_free()
    else:
        session.notices.say("There is nothing to follow: drop a model here, or press T for a boat")


def toggle_helm(session: Session) -> None:
    """Steer the followed or the nearest boat, or a new one. Or else leave the helm."""
    if session.pilot.steering:
        session.leave_helm()
    elif session.pilot.nearest_boat(session.scene) is None:
        session.add_built_in("motorboat")
        session.waiting.appendleft(lambda: _take_helm(session))
    else:
        _take_helm(session)


def _take_helm(session: Session) -> None:
    if (index := session.pilot.nearest_boat(session.scene)) is None:
        return
    if session.clock.is_paused:
        session.clock.toggle_pause()
    now, track = session.clock.now(), track_of(session.scene, session.scene.objects[index])
    session.pilot.take_helm(session.scene, index, now)
    if track and track[-1].time > now:
        session.notices.say("Your course replaces the rest of its track. Ctrl+Z brings that back")
    session.notices.say(
        "W and S move the throttle, and A and D the rudder. F2 saves the voyage, and T ends it",
        "helm",
    )
