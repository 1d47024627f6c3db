from types import SimpleNamespace

import pytest

from ocean.cli import main


@pytest.fixture
def ocean_command(capsys, in_tmp_path):
    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return run
