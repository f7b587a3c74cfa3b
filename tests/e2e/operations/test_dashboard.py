"""The alerting rules and the Grafana dashboard in docker/."""

import json
import re
import subprocess

import pytest

from harness import ROOT

ALERTS = ROOT / "docker/alerts.yaml"
QUERIES = [target["expr"] for panel in json.loads((ROOT / "docker/dashboard.json").read_text())["panels"]
           for target in panel["targets"]]


def promtool(*arguments):
    done = subprocess.run(["promtool", *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def written(path, content):
    """JSON is YAML too."""
    path.write_text(json.dumps(content))
    return path


def test_each_query_finds_series_that_a_server_exports(server, tmp_path):
    promtool("check", "rules", ALERTS)
    exported = server.metrics()
    series = [{"series": re.sub(r"^(\w+)\{?([^}]*)\}?", r'\1{job="inarow",\2}', name), "values": "0+1x20"}
              for name in exported]
    queries = [query.replace("$job", "inarow").replace("$__rate_interval", "5m") for query in QUERIES]
    queries += re.findall(r"expr: (.*inarow_.*) (?:>|==) [\d.]+", ALERTS.read_text())
    assert len(queries) == len(QUERIES) + ALERTS.read_text().count("alert:") - 1
    checks = [{"expr": f"absent({query})", "eval_time": "10m", "exp_samples": []} for query in queries]
    promtool("test", "rules", written(tmp_path / "test.yaml", {"tests": [
        {"interval": "1m", "input_series": series, "promql_expr_test": checks}]}))


def test_the_dashboard_and_the_manual_leave_out_no_metric(server):
    names = re.findall(r"^# TYPE (\w+)", server.get("/metrics").text, re.MULTILINE)
    assert names
    for text in (" ".join(QUERIES), (ROOT / "docs/operating.md").read_text()):
        assert not [name for name in names if name not in text]


@pytest.mark.parametrize("alert, series, sound, unsound", [
    ("InarowDown", 'up{job="inarow"}', "1+0x60", "0+0x60"),
    ("InarowCannotStoreGames", "inarow_store_up", "1+0x60", "0+0x60"),
    ("InarowStoreDamaged", "inarow_damaged_records_total", "0+0x60", "1+0x60"),
    ("InarowJobsWaiting", 'inarow_jobs_waiting{kind="review"}', "3+0x20 0+0x40", "3+0x60"),
    ("InarowManyWrongLogins", 'inarow_logins_total{outcome="wrong"}', "0+5x60", "0+60x60"),
])
def test_an_alert_fires_only_when_it_should(tmp_path, alert, series, sound, unsound):
    def expect(values, firing):
        query = f'count(ALERTS{{alertname="{alert}",alertstate="firing"}}) or vector(0)'
        return {"interval": "1m", "input_series": [{"series": series, "values": values}],
                "promql_expr_test": [{"expr": query, "eval_time": "45m", "exp_samples": [{"value": firing}]}]}

    tests = {"rule_files": [str(ALERTS)], "tests": [expect(sound, 0), expect(unsound, 1)]}
    promtool("test", "rules", written(tmp_path / "test.yaml", tests))
