"""`docweir init`: settings proposed from what a repository already holds."""

from docweir.adopt.inspection import propose
from docweir.adopt.proposal import Proposal
from docweir.adopt.render import as_toml

__all__ = ["Proposal", "as_toml", "propose"]
