"""Renaming an ID or an attribute and moving a file, with proof that readers see no change."""

from docweir.refactor.attributes import rename_attribute
from docweir.refactor.files import move, move_all
from docweir.refactor.ids import rename_id
from docweir.refactor.patch import Patch
from docweir.refactor.proof import Refusal

__all__ = ["Patch", "Refusal", "move", "move_all", "rename_attribute", "rename_id"]
