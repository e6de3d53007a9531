"""Every technique by name. Left to choose, the app takes the first that the input can drive."""

from locomotion import roomscale, smooth, spar, teleport
from locomotion.hand import technique as hand
from locomotion.in_place import technique as in_place
from locomotion.puppet import technique as puppet
from locomotion.technique import TechniqueSpec
from locomotion.treadmill import technique as treadmill
from locomotion.walking import technique as walking

TECHNIQUES: dict[str, TechniqueSpec] = {
    "hand": hand.SPEC,
    "smooth": smooth.SPEC,
    "puppet": puppet.SPEC,
    "teleport": teleport.SPEC,
    "compression": walking.COMPRESSION,
    "redirect": walking.REDIRECT,
    "roomscale": roomscale.SPEC,
    "spar": spar.SPEC,
    in_place.NAME: in_place.SPEC,
    "treadmill": treadmill.SPEC,
}
