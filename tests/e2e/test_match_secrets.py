"""What the programs that inarow-match starts do not inherit."""

import shlex

from matches import PATIENT, Matches, engine, script


def test_no_player_is_given_a_token(tmp_path):
    matches = Matches(tmp_path)
    matches.env |= {"INAROW_TOKEN": "the player's", "INAROW_ADMIN_TOKEN": "the operator's", "INAROW_OTHER": "kept"}
    players = []
    for kind, _, command in (player.partition(":") for player in (engine(), script())):
        players.append(f"{kind}:" + shlex.join(["sh", "-c", f'env | grep ^INAROW >"$0"; exec {command}',
                                                str(tmp_path / kind)]))
    assert matches.report(*players, "--games", 1, "--variant", "freestyle", *PATIENT)["forfeits"] == []
    for kind in ("engine", "script"):
        inherited = (tmp_path / kind).read_text()
        assert "INAROW_OTHER=kept" in inherited and "TOKEN" not in inherited
