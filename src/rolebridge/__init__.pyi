"""The public names. `__init__.py` reads this file, and imports each name on its first use."""

from .annotation import Argument as Argument
from .annotation import Dropped as Dropped
from .annotation import LongUnit as LongUnit
from .annotation import Pair as Pair
from .annotation import Predicate as Predicate
from .annotation import Record as Record
from .annotation import Sentence as Sentence
from .annotation import Token as Token
from .api import demo as demo
from .api import label as label
from .api import label_document as label_document
from .api import project as project
from .errors import InputError as InputError
from .errors import ResourceError as ResourceError
from .errors import RolebridgeError as RolebridgeError
from .formats.labels.registry import read_records as read_records
from .formats.labels.registry import write_records as write_records
from .projection.aligners import Aligner as Aligner
from .projection.aligners import Alignment as Alignment
from .projection.evidence import Evidence as Evidence
from .projection.filters import Filter as Filter
from .projection.projector import Projector as Projector
from .projection.settings import ProjectSettings as ProjectSettings
from .resources import Resources as Resources
from .resources.shortcuts import fetch_data as fetch_data
from .resources.shortcuts import load_propbank as load_propbank
from .resources.shortcuts import load_thesaurus as load_thesaurus
from .runs.align import align as align
from .runs.align import align_file as align_file
from .runs.bootstrap import bootstrap as bootstrap
from .runs.convert import convert as convert
from .runs.corpus import ParallelText as ParallelText
from .runs.engines import Engine as Engine
from .runs.evaluate import evaluate as evaluate
from .runs.label import label_file as label_file
from .runs.learn import learn as learn
from .runs.project import project_file as project_file
from .srl.annotator import Annotator as Annotator
from .srl.settings import LabelSettings as LabelSettings
from .workbench.search import frames as frames

__version__: str
__all__: list[str]
