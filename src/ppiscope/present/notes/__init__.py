"""The wording of each kind of note."""

from ppiscope.present.notes import reasons as reasons
from ppiscope.present.notes import unjoined as unjoined
