"""The report, on copies of the three-campaign build."""

import json
import os
import re
import shutil
from html.parser import HTMLParser

import duckdb
import pytest

from ad_effects.cli import build, main
from ad_effects.database import connect
from ad_effects.project import DbtRun
from ad_effects.report import read_report, wording
from ad_effects.report.targeting_charts import break_even_chart

HOSTILE = """</script><script>alert(1)</script><img src=x onerror='alert("2")'> $x$ {{ 7*7 }}"""


@pytest.fixture
def database(three_campaigns, tmp_path):
    return shutil.copy(three_campaigns.path, tmp_path / "ad_effects.duckdb")


class Page(HTMLParser):
    """The tags, the visible text and the charts of a report."""

    def __init__(self, path):
        super().__init__()
        self.tags, self.text, self.charts = [], "", []
        self.source = path.read_text(encoding="utf-8")
        self.feed(self.source)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.charts += [json.loads(value) for name, value in attributes if name == "data-spec"]

    def handle_data(self, data):
        if self.cdata_elem is None:
            self.text += data


def run(database, *statements):
    with duckdb.connect(database) as connection:
        return [connection.execute(statement).fetchall() for statement in statements][-1]


def tables_with(database, column):
    found = run(
        database,
        f"select table_name from duckdb_columns() join duckdb_tables() using (table_name) "
        f"where column_name = '{column}' and table_name like 'ad_effects__%'",
    )
    return [name for (name,) in found]


def read(database):
    with connect(database) as connection:
        return read_report(connection)


def campaign(database, name):
    [found] = (found for found in read(database).campaigns if found.name == name)
    return found


def answers(database, name="sampled"):
    return {advice.topic: advice.answer for advice in campaign(database, name).advice}


def write(database):
    assert main(["report", str(database)]) == 0
    return database.with_name("report.html")


def keep_campaign(database, name):
    run(database, f"delete from ad_effects__campaigns where campaign_id != '{name}'")


def without_targeting(database):
    run(database, "delete from ad_effects__checks where experiment_id is not null")
    run(database, *(f"drop table ad_effects__did_{x}" for x in ("verdicts", "campaigns")))


def without_creatives(database):
    run(database, *(f"drop table {table}" for table in tables_with(database, "campaign_id")))


def multiply(database, tables, column, copies, text=""):
    """Repeat the rows under new values of a column."""
    text = text.replace("'", "''")
    statements = [
        f"insert into {table} select old.* replace ({column} || ' {text} ' || copy as {column}) "
        f"from {table} as old, range(1, {copies}) as copies (copy) where {column} is not null"
        for table in (f"ad_effects__{name}" for name in tables.split())
    ]
    run(database, *statements)


def crowd(database):
    """21 campaigns, of up to 200 creatives, and 50 segments, all with hostile names."""
    multiply(database, "creative_scorecard incrementality", "creative_id", 50, HOSTILE)
    run(database, "update ad_effects__creative_scorecard set name = creative_id")
    tables = """campaigns fits checks creative_scorecard default_creative response_curves
        incrementality policy_comparison frequency_caps frequency_values predictions"""
    multiply(database, tables, "campaign_id", 7, HOSTILE)
    tables = "did_verdicts did_campaigns did_decomposition"
    multiply(database, tables, "target_segment", 50, HOSTILE)
    multiply(database, "segment_ranking", "segment", 50, HOSTILE)


def test_the_advice_is_that_of_the_tables(database):
    [(name, caused)] = run(
        database,
        """select name, q50 from ad_effects__default_creative
        join ad_effects__creative_scorecard using (campaign_id, creative_id)
        join ad_effects__incrementality as total using (campaign_id)
        where campaign_id = 'sampled' and outcome = 'visits' and total.creative_id is null""",
    )
    said = answers(database)
    assert said["Show new users"] == name
    visits = said["The ads caused"].removesuffix(" visits").replace(",", "")
    assert float(visits) == pytest.approx(caused, rel=0.005)


@pytest.mark.parametrize(("low", "answer"), [(0.02, "+10% visits"), (-0.02, "No clear gain")])
def test_a_gain_is_claimed_only_when_its_range_leaves_out_zero(database, low, answer):
    run(
        database,
        f"update ad_effects__policy_comparison set gain_share_q025 = {low}, "
        "gain_share_q50 = 0.1, gain_share_q975 = 0.2",
    )
    assert answers(database)["Choosing per user brings"] == answer


def test_a_campaign_with_no_active_creative(database):
    run(database, "update ad_effects__default_creative set creative_id = null")
    assert answers(database)["Show new users"] == "Nothing"


def set_caps(database):
    run(
        database,
        """update ad_effects__frequency_caps set status = 'cap', share_saved = 0.2,
        cap = if(period = 'week', 3, 9), net_saving = if(period = 'week', 50, 40),
        impressions_saved = 900, spend_saved = 60, visits_lost_q50 = 4, prob_saving = 0.9""",
    )


def test_the_cap_that_saves_most_is_advised(database):
    set_caps(database)
    assert answers(database)["Frequency cap"] == "3 a week"


def test_a_failed_fit_has_its_reason_and_no_advice(database):
    failed = campaign(database, "retargeted")
    assert (failed.trust, failed.advice, failed.charts, failed.curves) == ("Do not act", [], [], [])
    assert failed.concerns[0].status == "fail"


def test_tables_from_another_fit_are_flagged_and_left_out(database):
    assert not read(database).warnings
    run(database, "update ad_effects__default_creative set fit_id = 'older'")
    assert "different fits: ad_effects__default_creative." in Page(write(database)).text
    assert "Show new users" not in answers(database)


def test_a_fit_whose_checks_are_not_built_is_not_trusted(database):
    run(database, "update ad_effects__checks set fit_id = 'older' where fit_id is not null")
    assert campaign(database, "sampled").trust == "Build unfinished"
    assert answers(database) == {}


def test_tables_left_by_inputs_that_are_gone_are_not_shown(database):
    run(database, "delete from ad_effects__input_rows where input = 'impressions'")
    report = read(database)
    assert report.targeting and not report.campaigns


def test_each_half_alone(database, tmp_path):
    other = shutil.copy(database, tmp_path / "other.duckdb")
    without_creatives(database)
    without_targeting(other)
    assert read(database).targeting.groups and not read(database).campaigns
    assert read(other).campaigns and not read(other).targeting


def test_without_the_python_models(database):
    fitted = set(tables_with(database, "fit_id")) - {"ad_effects__checks"}
    run(database, *(f"drop table {table}" for table in fitted))
    run(database, "delete from ad_effects__checks where fit_id is not null")
    assert "Not fitted" in Page(write(database)).text


@pytest.mark.parametrize(
    ("role", "verdict"), [("click", "not worth it"), ("category", "not worth it"), ("x", "mixed")]
)
def test_a_lesser_outcome_does_not_decide(database, role, verdict):
    multiply(database, "did_verdicts did_campaigns", "outcome", 2)
    run(
        database,
        "update ad_effects__did_verdicts "
        "set verdict = if(outcome = 'visit', 'not worth it', 'worth it')",
        f"update ad_effects__did_campaigns set outcome_role = '{role}' where outcome != 'visit'",
    )
    assert [group.verdict for group in read(database).targeting.groups] == [verdict]


def test_tables_in_other_schemas_and_under_a_prefix(database):
    before = read(database)
    moves = [
        statement
        for table in (f"ad_effects__{name}" for name in ("fits", "data_quality", "did_verdicts"))
        for statement in (
            f'create table "a""b".shop_{table} as from {table}',
            f"drop table {table}",
        )
    ]
    run(database, 'create schema "a""b"', *moves)
    assert read(database) == before


def test_no_user_id_even_where_a_check_quotes_one(database):
    known = {user for (user,) in run(database, "select user_id from ad_effects__campaign_users")}
    quoted = min(known)
    run(
        database,
        f"""insert into ad_effects__data_quality values
        ('visits', 'a', 'review', 1, 'a, on visits: 1 unexpected, such as {quoted}.'),
        ('visits', 'b', 'review', 1, 'b, on visits: observed [{quoted}].'),
        ('visits', 'c', 'fail', 0, 'They do not match: user_id looks like {quoted} in visits.')""",
    )
    page = Page(write(database))
    assert "The latest build stopped, because visits failed" in page.text
    apart_from_the_library = page.source.rpartition("<script")[0]
    assert not known & set(re.findall(r"[\w-]+", apart_from_the_library))


def test_a_crowd_of_hostile_names_stays_text_and_short(database, capsys):
    crowd(database)
    page = Page(write(database))
    assert page.tags.count("script") == 1
    assert "img" not in page.tags
    assert HOSTILE in page.text
    labels = [chart["params"][0]["value"] for chart in page.charts if "params" in chart]
    assert max(map(len, labels)) == 20
    assert any(HOSTILE in label for label in labels[0])
    assert "Every creative (200)" in page.text
    assert "The report has 16 more campaigns." in capsys.readouterr().out


def test_a_build_with_a_failed_fit_ends_with_the_report(
    database, three_campaigns, monkeypatch, capsys
):
    command = ["build", "data", "--out", str(database.parent)]
    page = database.with_name("report.html")
    broken = DbtRun(False, ["No space left"], [build.FIT_GATE, "ad_effects__plans"])
    monkeypatch.setattr(build, "run_on_files", lambda *_: broken)
    assert main(command) == 1
    assert not page.exists()

    monkeypatch.setattr(build, "run_on_files", lambda *_: three_campaigns.result)
    assert main(command) == 1
    said = capsys.readouterr()
    assert "The fit of campaign retargeted failed" in said.err
    assert "retargeted (do not act" in said.out
    assert said.out.endswith(f"Report: {page}\n")
    assert "Do not act" in Page(page).text


def test_what_cannot_be_reported_on(database, tmp_path, capsys):
    empty = tmp_path / "empty.duckdb"
    run(empty, "select 1")
    for arguments, message in [
        ([tmp_path / "missing"], "There is no"),
        ([empty], "has no ad_effects__data_quality"),
        ([database, "--out", database], "neither an .html file nor a folder"),
    ]:
        assert main(["report", *map(str, arguments)]) == 1
        assert message in capsys.readouterr().err


def test_a_premium_far_above_the_others_is_still_drawn():
    verdict = {"status": "ok", "premium": 3, "verdict": "worth it", "reason": ""}
    rows = [
        verdict
        | {"segment": str(low)}
        | {"break_even_low": low, "break_even_premium": low + 1, "break_even_high": low + 2}
        for low in (3, 4, 40)
    ]
    far = break_even_chart(rows, "").spec["data"]["values"][-1]
    assert far["high"] > far["low"] == 40


def test_numbers_in_words():
    numbers = [wording.number(x) for x in (1234567, 12.34, 0.000012345, 0, -5)]
    assert numbers == ["1,230,000", "12.3", "0.0000123", "0", f"{wording.MINUS}5.00"]
    assert [wording.change(x) for x in (0.254, 0.004, -0.0001)] == ["+25%", "+0.4%", "0%"]
    assert [wording.about(x) for x in (0.002, 3.2, 1234)] == ["under 1", "about 3", "about 1,200"]
    assert wording.chance(1.0) == "over 99%"
    assert wording.listing(list("abcde")) == "a, b, c and 2 more"


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
    assert chromium, "Install Chromium, or set CHROMIUM to its path."
    quiet = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu", *quiet])


CASES = {
    "a good fit": lambda database: (keep_campaign(database, "sampled"), set_caps(database)),
    "a failed fit": lambda database: keep_campaign(database, "retargeted"),
    "one creative": lambda database: keep_campaign(database, "lone"),
    "creatives alone": without_targeting,
    "targeting alone": without_creatives,
    "a crowd": crowd,
}
ALL_DRAWN = """() => [...document.querySelectorAll('.chart')]
    .every((chart) => !chart.checkVisibility() || chart.querySelector('svg .role-mark > *'))"""


@pytest.mark.slow
@pytest.mark.parametrize("width", [1280, 390])
@pytest.mark.parametrize("case", CASES)
def test_in_a_browser(browser, database, case, width):
    CASES[case](database)
    address = write(database).as_uri()
    page = browser.new_page(viewport={"width": width, "height": 850}, offline=True)
    complaints, requests = [], []
    for event in ("console", "pageerror", "dialog"):
        page.on(event, lambda complaint: complaints.append(str(complaint)))
    page.on("request", lambda request: requests.append(request.url))
    page.goto(address)
    for folded in page.locator(".rest > summary").all():
        folded.click()
    if links := page.locator(".overview a").all():
        links[-1].click()
        assert page.locator("#creatives > details").last.get_attribute("open") is not None
    page.wait_for_function(ALL_DRAWN, timeout=120_000)
    assert page.locator(".chart svg").count() > 0
    assert complaints == []
    assert requests == [address]
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    page.close()
