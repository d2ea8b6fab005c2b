"""`docweir init`: settings proposed from what a repository already holds."""

from docweir.adopt.proposal import Proposal
from docweir.adopt.render import as_toml
from docweir.adopt.survey import propose

__all__ = ["Proposal", "as_toml", "propose"]
