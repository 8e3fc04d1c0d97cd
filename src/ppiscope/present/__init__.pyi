from ppiscope.present.network import Subnetwork as Subnetwork
from ppiscope.present.notes.wording import in_words as in_words
from ppiscope.present.presenter import presenter_of as presenter_of
from ppiscope.present.proteins.card import card_words as card_words
from ppiscope.present.proteins.connect import ConnectionPresenter as ConnectionPresenter
from ppiscope.present.proteins.explain import ExplanationPresenter as ExplanationPresenter
from ppiscope.present.proteins.links import in_common_sentences as in_common_sentences
from ppiscope.present.proteins.pages import no_terms_sentence as no_terms_sentence
