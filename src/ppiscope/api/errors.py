"""The errors that the API raises. Importing them loads nothing heavy."""

from ppiscope.core.errors import AmbiguousNameError as AmbiguousNameError
from ppiscope.core.errors import Answer as Answer
from ppiscope.core.errors import Cancelled as Cancelled
from ppiscope.core.errors import DatasetError as DatasetError
from ppiscope.core.errors import InputError as InputError
from ppiscope.core.errors import PpiscopeError as PpiscopeError
from ppiscope.core.errors import UnclearTableError as UnclearTableError
from ppiscope.core.errors import UnknownNameError as UnknownNameError
from ppiscope.core.errors import UsageError as UsageError
from ppiscope.core.errors import WrongSpeciesError as WrongSpeciesError
