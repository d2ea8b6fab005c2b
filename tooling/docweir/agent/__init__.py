"""The agent, which asks a project's own Sphinx. `project/environment.py` starts it.

It runs in the project's environment, where docweir may not be installed. So it imports nothing of
docweir, its modules import each other by relative names, and it keeps to Python 3.8 and Sphinx 7.1.
"""
