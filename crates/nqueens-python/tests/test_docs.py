import doctest
import pathlib

import pytest

import nqueens_toolkit as nq

CRATE = pathlib.Path(__file__).parent.parent


def test_the_examples_in_docstrings_hold():
    runner, finder = doctest.DocTestRunner(), doctest.DocTestFinder()
    for test in finder.find(nq, globs={name: getattr(nq, name) for name in nq.__all__}):
        runner.run(test)
    assert runner.failures == 0 and runner.tries > 15


@pytest.mark.parametrize("page", ["README.md", "../../docs/python.md"])
def test_the_examples_in_the_docs_hold(page):
    text = (CRATE / page).read_text(encoding="utf-8").replace("```", "")
    failed, tried = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, page, page, 0))
    assert failed == 0 and tried > 5
