"""An installed copy, and the packages."""

import unittest
from pathlib import Path

from consumer import check_consumer
from harness import BUILD, SHADERS, Case


class Installed(Case):
    def setUp(self):
        super().setUp()
        self.prefix, self.environment = self.install()

    def test_ninja(self):
        check_consumer(self, "find_package(hlslc 0.1 REQUIRED)", "Ninja", self.environment)

    def test_make(self):
        check_consumer(self, "find_package(hlslc REQUIRED)", "Unix Makefiles", self.environment)

    def exported(self, name, *flags):
        listing = self.run_program("nm", "-g", "--defined-only", *flags, next(self.prefix.rglob(name))).stdout
        return {line.split()[2] for line in listing.splitlines() if len(line.split()) == 3}

    def test_only_the_api_is_exported(self):
        shared = self.exported("libhlslc.so", "-D")
        self.assertIn("hlslc_compile", shared)
        self.assertEqual([name for name in shared if not name.startswith("hlslc_")], [])
        self.assertEqual(self.exported("libhlslc.a"), shared)
        self.assertEqual(self.exported("hlslc/libdxcompiler.so", "-D"), {"DxcCreateInstance", "DxcCreateInstance2"})

    def test_header_is_c_and_cpp(self):
        done = self.run_c("#include <hlslc.h>\n#include <stdio.h>\nint main(void) {\n"
                          'hlslc_request request = HLSLC_REQUEST_INIT; printf("%d", !request.source); }\n',
                          "-I", self.prefix / "include")
        self.assertEqual(done.stdout, "1")

    def test_static_library_makes_a_static_program(self):
        self.write("host.c", '#include <hlslc.h>\n#include <stdio.h>\nint main(int count, const char **arguments) {\n'
                             "hlslc_request request = HLSLC_REQUEST_INIT;\n"
                             "request.arguments = arguments + 1, request.argument_count = count - 1;\n"
                             "return hlslc_result_status(hlslc_compile(&request)); }\n")
        flags = self.run_program("pkg-config", "--static", "--cflags", "--libs", "hlslc", env=self.environment).stdout
        self.run_program("cc", "host.c", "-static", *flags.split(), "-o", "host")
        self.run_program("./host", "-Tcs_6_0", "-Oconfig=-O", SHADERS / "resources.hlsl")

    @unittest.skipUnless((BUILD / "hlslc-lsp").exists(), "hlslc-lsp is not built")
    def test_language_server_is_on_the_path(self):
        self.assertIn("hlslc-lsp", self.run_program("hlslc-lsp", "--version", env=self.environment).stdout)

    def test_program_is_small(self):
        self.run_program("strip", "-o", "stripped", self.prefix / "bin/hlslc")
        self.assertLess(Path("stripped").stat().st_size, 8_000_000)

    def test_manual_page_lists_the_flags(self):
        page = (self.prefix / "share/man/man1/hlslc.1").read_text().replace("\\-", "-")
        flags = [line for line in self.hlslc("--help").stdout.splitlines() if line.startswith("  -")]
        self.assertEqual(page.count(".TP\n\\fB-"), len(flags))
        self.assertIn("\\fB-fvk-b-shift\\fR \\fIN SPACE", page)


class Packages(Case):
    def package(self, generator, pattern, configuration="CPackConfig.cmake"):
        self.run_program("cpack", "--config", BUILD / configuration, "-G", generator, "-B", self.folder)
        return next(self.folder.glob(pattern))

    def test_archive(self):
        self.run_program("tar", "xf", self.package("TGZ", "*.tar.gz"))
        self.assertIn("hlslc", self.run_program(next(self.folder.glob("hlslc-*/bin/hlslc")), "--version").stdout)
        notices = next(self.folder.glob("hlslc-*/share/doc/hlslc/THIRD-PARTY-NOTICES.txt")).read_text()
        self.assertRegex(notices, "(?s)SPIRV-Tools.*Google.*TERMS AND CONDITIONS")

    def test_source_archive_needs_no_generator(self):
        self.run_program("tar", "xf", self.package("TGZ", "*.tar.gz", "CPackSourceConfig.cmake"))
        source = next(self.folder.glob("hlslc-*-Source"))
        self.run_program("cmake", "-S", source, "-B", "out", "-G", "Ninja", "-DCMAKE_BUILD_TYPE=None",
                         "-DHLSLC_RE2C=/bin/false", "-DHLSLC_LEMON=/bin/false", "-DHLSLC_SPIRV_TOOLS=OFF",
                         "-DHLSLC_TESTS=OFF", "-DHLSLC_RUNNER=OFF")
        objects = "CMakeFiles/hlslc_internal.dir"
        build = ["ninja", "-C", "out", f"{objects}/generated/frontend/lexer.c.o",
                 f"{objects}/frontend/parser/automaton.c.o"]
        self.run_program(*build)
        self.write(source / "frontend/grammar.y", "// An edit needs Lemon again.")
        self.assertIn("/bin/false", self.run_program(*build, status=1).stdout)

    @unittest.skipUnless(Path("/etc/debian_version").exists(), "needs Debian's tools")
    def test_debian_package(self):
        package = self.package("DEB", "*.deb")
        self.assertIn("libc6", self.run_program("dpkg-deb", "--field", package, "Depends").stdout)
        contents = self.run_program("dpkg-deb", "--contents", package).stdout
        for name in "usr/bin/hlslc", "usr/include/hlslc.h", "hlslc/libdxcompiler.so", "man1/hlslc.1", "hlslc.pc":
            self.assertIn(name, contents)
        self.assertIn("THIRD-PARTY-NOTICES.txt", contents)


unittest.main()
