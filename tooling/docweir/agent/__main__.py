"""Runs one task of the agent: a request as JSON on standard input, the answer on standard output.

A task is a module of this folder with a function `answer(request)`.
"""

import faulthandler
import importlib.util
import json
import os
import sys
from types import ModuleType


def _main() -> None:
    folder = os.path.dirname(os.path.abspath(__file__))
    if sys.path[0] in (folder, os.path.realpath(folder)):
        del sys.path[0]  # These modules must not hide a project's own.
    package = sys.modules["docweir_agent"] = ModuleType("docweir_agent")
    package.__path__ = [folder]
    request = json.load(sys.stdin)
    # It ends even if docweir is killed and cannot end it.
    faulthandler.dump_traceback_later(2 * request["seconds"], exit=True)
    sys.path[:] = request["search_path"] or sys.path
    output = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # Whatever the project's code prints must stay out of the answer.
    if sys.version_info < (3, 8) or not importlib.util.find_spec("sphinx"):
        sys.exit("it has no Sphinx, or is older than Python 3.8")
    open(os.path.join(request["scratch"], "started"), "w").close()
    task = importlib.import_module(f"docweir_agent.{request['task']}")
    answer = json.dumps(task.answer(request), default=list)
    with output:
        output.write(answer)
    sys.stdout.flush()
    os._exit(0)  # Threads that conf.py has started would keep the process alive.


if __name__ == "__main__":
    _main()
