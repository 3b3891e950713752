import tomllib

import yaml

from countwise._support import bundled

PYPI_NAMES = {"matplotlib-base": "matplotlib", "nbconvert-core": "nbconvert", "pypandoc": "pypandoc-binary"}


def test_the_conda_and_pip_routes_ask_for_the_same_versions():
    project = tomllib.loads((bundled.ROOT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    wanted = {*project["dependencies"], *extras["dask"], *extras["dev"]} - {"countwise[dask]"}
    *from_conda, from_pip = yaml.safe_load((bundled.ROOT / "environment.yml").read_text())["dependencies"]
    listed = {*from_pip["pip"]}
    for requirement in from_conda:
        name, bound, versions = requirement.partition(">=")
        if name not in ("python", "pip", "pandoc"):
            listed.add(PYPI_NAMES.get(name, name) + bound + versions)
    assert listed == {requirement for requirement in wanted if "; sys_platform" not in requirement}
