"""The wording of each kind of note. Importing a module here registers its sentences."""

from ppiscope.present.notes import experiments as experiments
from ppiscope.present.notes import names as names
from ppiscope.present.notes import reasons as reasons
from ppiscope.present.notes import tables as tables
from ppiscope.present.notes import unjoined as unjoined
