"""The template as AWS's own tools read it, and the checks on parameters that moto does not apply."""

import json
import re

import pytest

from infra.settings import load_settings
from infra.tools import ROOT
from tests.rigs.aws import shared_aws
from tests.rigs.sam import Sam, transformed

pytestmark = pytest.mark.deploy

TEMPLATE = ROOT / "template.yaml"
MATRIX = ("MatrixHomeserver", "MatrixUser", "MatrixAsToken", "MatrixHsToken")


@pytest.fixture
def sam(tmp_path):
    return Sam(shared_aws(), tmp_path)


@pytest.fixture
def template():
    return json.loads(transformed(TEMPLATE.read_text()))


def test_sam_finds_the_template_valid(sam):
    assert "is a valid SAM Template" in sam.run("sam", "validate", "--lint", "--template", TEMPLATE)


def test_cfn_lint_finds_no_fault_in_what_cloudformation_will_run(sam, template):
    (sam.folder / "transformed.json").write_text(json.dumps(template))
    assert sam.run("cfn-lint", "transformed.json").strip() == ""


def test_only_the_owners_must_be_given_and_every_token_is_hidden(template):
    parameters = template["Parameters"]
    assert [name for name, parameter in parameters.items() if "Default" not in parameter] == ["Owners"]
    assert {name for name in parameters if parameters[name].get("NoEcho")} == {
        name for name in parameters if name.endswith("Token")
    }


def test_the_manual_explains_every_parameter_and_output(template):
    manual = (ROOT / "docs" / "deploying.md").read_text()
    assert not [
        name for name in (*template["Parameters"], *template["Outputs"]) if f"| `{name}` |" not in manual
    ]


@pytest.mark.parametrize(
    ("name", "good", "bad"),
    [
        ("TelegramToken", ["none", "123456:ABC-def_1"], ["", "ABC-def", "bot123:abc", "123:abc "]),
        (
            "Owners",
            ["anyone", "@ann", "42", "@ann,42", "@ann, @bo:example.org"],
            ["", " ", ",", "none", "ann", "@", "anyone,@ann", "@ann@bo"],
        ),
        ("MatrixHomeserver", ["none", "https://example.org:8448"], ["", "example.org", "http://example.org"]),
        ("MatrixUser", ["none", "@dicebot:example.org"], ["dicebot", "@dicebot"]),
        ("MatrixHsToken", ["none", "x" * 16], ["", "None", "secret"]),
        ("ExistingTable", ["none", "dicebot-Table-1AB"], ["", "arn:aws:dynamodb:us-east-1:1:table/t"]),
        ("ReservedConcurrency", ["none", "5"], ["0", "-1", "five"]),
        ("BudgetEmail", ["none", "ann@example.org"], ["ann", "2"]),
    ],
)
def test_a_mistyped_parameter_is_refused_before_anything_is_made(template, name, good, bad):
    pattern = template["Parameters"][name]["AllowedPattern"]
    assert [value for value in good + bad if re.fullmatch(pattern, value)] == good
    if name == "Owners":
        assert [value for value in good if not load_settings({"DICEBOT_OWNERS": value}).owners] == ["anyone"]


@pytest.mark.parametrize(
    ("given", "allowed"),
    [
        ((), False),
        (("TelegramToken",), True),
        (MATRIX, True),
        (("TelegramToken", *MATRIX), True),
        *((("TelegramToken", *(name for name in MATRIX if name != missing)), False) for missing in MATRIX),
    ],
)
def test_a_platform_is_given_whole_and_at_least_one_is(template, given, allowed):
    def value(expression):
        match expression:
            case {"Ref": name}:
                return "given" if name in given else "none"
            case {"Fn::Equals": [left, right]}:
                return value(left) == value(right)
            case {"Fn::Not": [operand]}:
                return not value(operand)
            case {"Fn::And": operands}:
                return all(map(value, operands))
            case {"Fn::Or": operands}:
                return any(map(value, operands))
        return expression

    assertions = [each["Assert"] for rule in template["Rules"].values() for each in rule["Assertions"]]
    assert all(value(assertion) is True for assertion in assertions) == allowed
