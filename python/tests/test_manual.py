"""The manual's examples and the notebook run as they are written."""

import doctest
import re

import bulbs
import nbformat
from nbconvert.preprocessors import ExecutePreprocessor


def test_the_manual(project, monkeypatch):
    monkeypatch.chdir(project)
    page = (project / "docs/python.md").read_text()
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", page, re.DOTALL))
    test = doctest.DocTestParser().get_doctest(examples, {}, "python.md", None, 0)
    failed, tried = doctest.DocTestRunner().run(test)
    assert failed == 0 < tried
    assert doctest.testmod(bulbs).failed == 0


def test_the_notebook(project):
    notebook = nbformat.read(project / "docs/formulation.ipynb", as_version=4)
    ExecutePreprocessor().preprocess(notebook)
    shown = {kind for cell in notebook.cells for output in cell.get("outputs", []) for kind in output.get("data", {})}
    assert {"image/svg+xml", "text/html"} <= shown
