"""Builds hlslc inside another project. FetchContent ends in add_subdirectory, so this covers both."""

import shutil
import unittest

from consumer import check_consumer
from harness import ROOT, Case


class Subproject(Case):
    def test_fetch_content(self):
        shutil.copytree(ROOT, "origin", ignore=lambda folder, names: [
            name for name in names if folder == str(ROOT) and name.startswith((".git", "build"))])
        git = ["git", "-C", "origin", "-c", "user.name=test", "-c", "user.email=test@localhost"]
        for command in ["init", "-b", "main"], ["add", "."], ["commit", "-m", "The working tree"]:
            self.run_program(*git, *command)
        check_consumer(self, "include(FetchContent)\n"
                             f"FetchContent_Declare(hlslc GIT_REPOSITORY file://{self.folder}/origin GIT_TAG main)\n"
                             "FetchContent_MakeAvailable(hlslc)", "Ninja")


unittest.main()
