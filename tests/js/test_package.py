"""The npm package, as users get it."""

import gzip
import json
import re
import shutil
import subprocess

import pytest

import razz
from browser import chromium, serving_files
from paths import ROOT
from shell import run
from signature import signature

FILES = ("razz.wasm", "razz-worker.js", "value.networks", "expert.strategy")
SIGN = """import { load } from "razz";
import { signature } from "./test/signature.js";
const found = load(OPTIONS).then(signature);
"""
STRICT = ("--strict", "--target", "es2022", "--module", "nodenext")


def node(project, code):
    return run("node", "--input-type=module", "--eval", code, cwd=project)


@pytest.mark.parametrize("file", sorted(p.name for p in ROOT.glob("js/test/*.test.js")))
def test_its_own_tests(project, file):
    assert "# fail 0" in run("node", "--test", "--test-reporter=tap", f"test/{file}", cwd=project)


def test_the_signature_from_node(project):
    code = SIGN.replace("OPTIONS", "") + "console.log(JSON.stringify(await found));"
    assert json.loads(node(project, code)) == signature()


@pytest.mark.parametrize("way", ["as it is", "bundled", "bundled, with its files elsewhere"])
def test_the_signature_from_chromium(project, tmp_path, way):
    """The server sends no special header, and does not even know the module's type."""
    dist, elsewhere = project / "node_modules" / "razz" / "dist", "elsewhere" in way
    options = '{ from: "assets" }' * elsewhere
    (project / "main.js").write_text(SIGN.replace("OPTIONS", options) + "window.found = found;")
    names = ""
    if way == "as it is":
        shutil.copytree(project, tmp_path, dirs_exist_ok=True)
        imports = {"imports": {"razz": "./node_modules/razz/dist/index.js"}}
        names = f'<script type="importmap">{json.dumps(imports)}</script>'
    else:
        flags = ("--bundle", "--minify", "--format=esm", f"--outdir={tmp_path}")
        run("esbuild", "main.js", *flags, cwd=project)
        (folder := tmp_path / ("assets" * elsewhere)).mkdir(exist_ok=True)
        for name in FILES:
            shutil.copy(dist / name, folder)
    page = f'<link rel="icon" href="data:,">{names}<script type="module" src="main.js"></script>'
    (tmp_path / "index.html").write_text(page)
    with serving_files(tmp_path) as (address, _), chromium() as browser:
        browser.driver.get(address)
        browser.driver.set_script_timeout(120)
        assert browser.driver.execute_script("return window.found") == signature()
        assert browser.driver.execute_script("return crossOriginIsolated") is False
        assert browser.complaints() == []


def test_a_file_that_is_missing_or_wrong_is_named_and_can_be_tried_again(project, tmp_path):
    code = f"""
import {{ copyFileSync, writeFileSync }} from "node:fs";
import {{ load }} from "razz";
const from = {json.dumps(str(tmp_path))};
async function tryWith(name, work) {{
  const fail = () => work().then(() => console.log("it worked"), (e) => console.log(e.message));
  await fail();
  writeFileSync(`${{from}}/${{name}}`, "<html>Not found</html>");
  await fail();
  copyFileSync(`node_modules/razz/dist/${{name}}`, `${{from}}/${{name}}`);
  return work();
}}
const razz = await tryWith("razz.wasm", () => load({{ from }}));
await tryWith("razz-worker.js", () => razz.simulate(["tight", "tight"], 9));
await tryWith("value.networks", () => razz.solve(["(xx)5 K", "(xx)6 8"], {{ pot: 24 }}));
await tryWith("expert.strategy", () => razz.simulate(["expert", "tight"], 9));
"""
    named = re.findall(r"^cannot load \S+/(\S+): .*load\({ from }\)$", node(project, code), re.M)
    assert named == [name for name in FILES for _ in range(2)]


def test_the_expert_is_fetched_only_when_it_is_used(project):
    code = """import { load } from "razz";
const razz = await load(), view = razz.spot(["(A4)Q", "(xx)9"]);
try { razz.decide("expert", view); } catch (error) { console.log(error.message); }"""
    assert "await razz.expert() first" in node(project, code)


def test_what_it_ships(project):
    folder = project / "node_modules" / "razz"
    about = json.loads((folder / "package.json").read_text())
    assert (about["version"], "dependencies" in about) == (razz.__version__, False)
    module = [folder / "dist" / name for name in ("index.js", *FILES[:2])]
    assert sum(len(gzip.compress(path.read_bytes())) for path in module) < 600_000
    assert (folder / "dist" / "schemas" / "view.schema.json").is_file()


def test_the_manuals_examples_have_the_right_types_and_output(project):
    """A line that ends in `// => text` prints that text."""
    pages = [ROOT / "README.md", ROOT / "docs" / "javascript.md", ROOT / "js" / "README.md"]
    for page in pages:
        blocks = re.findall(r"```ts\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
        (project / "manual.ts").write_text(code := "\n".join(blocks), "utf-8")
        run("tsc", *STRICT, "manual.ts", cwd=project)
        expected = re.findall(r"// => (.*)", code)
        assert run("node", "manual.js", cwd=project).splitlines() == expected != []


def test_the_types_refuse_mistakes_and_need_no_browser(project):
    mistakes = [
        "razz.table({ small_bet: 10 })",
        'razz.table().act("check", 0)',
        'razz.table().muck(razz.table({}, { dealer: "manual" }).waitingFor!.seat)',
        "razz.table().view(0).stacks.push(1)",
        "razz.table().pointer",
        'razz.simulate(["export", "tight"], 9)',
    ]
    lines = ['import { load } from "razz"; const razz = await load();', *mistakes]
    (project / "wrong.ts").write_text(";\n".join(lines))
    command = ["tsc", *STRICT, "--lib", "es2022", "--noEmit", "wrong.ts"]
    said = subprocess.run(command, cwd=project, capture_output=True, text=True, check=False).stdout
    places = re.findall(r"^(\S+)\((\d+),", said, re.MULTILINE)
    assert places == [("wrong.ts", str(line + 2)) for line in range(len(mistakes))], said


def test_the_build_names_each_tool_that_is_missing(tmp_path):
    script = shutil.copytree(ROOT / "tools", tmp_path / "tools") / "with-tools.sh"
    (tmp_path / "dirname").symlink_to(shutil.which("dirname"))
    command = [shutil.which("sh"), script, "emcmake", "tsc", "--", "true"]
    done = subprocess.run(command, env={"PATH": str(tmp_path)}, capture_output=True, check=False)
    assert done.returncode == 1
    assert all(name in done.stderr for name in (b"emscripten=", b"typescript=", b"micromamba"))
