from ppiscope.present.network import Subnetwork as Subnetwork
from ppiscope.present.notes.wording import in_words as in_words
from ppiscope.present.presenter import presenter_of as presenter_of
