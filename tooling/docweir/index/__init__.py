"""Where each ID, attribute and file is defined and used, and what it means in each variant."""

from docweir.index.index import Index, Meaning
from docweir.index.search import attribute_names, file_uses, id_definitions, id_uses

__all__ = ["Index", "Meaning", "attribute_names", "file_uses", "id_definitions", "id_uses"]
