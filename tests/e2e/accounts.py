"""Making accounts, and acting as the operator. `site` is a Server or a Service."""

from harness import run

PASSWORD = "correct horse"
OPERATOR = {"INAROW_ADMIN_TOKEN": "the operator's secret"}


def register(site, handle, name=None):
    client = site.player(name)
    client.ask("register", handle=handle, password=PASSWORD)
    return client


def log_in(site, handle, password=PASSWORD, source=None, **fields):
    client = site.connect(source=source)
    client.ask("login", handle=handle, password=password, **fields)
    return client


def tab(site, token):
    client = site.connect()
    client.ask("hello", token=token, shared=True)
    return client


def run_admin(site, *words, env=OPERATOR):
    server = site.next_server() if hasattr(site, "servers") else site
    return run("inarow-server", "admin", *words, "--port", server.port, env=env)


def admin(site, *words):
    """A command that must succeed. Gives its standard output."""
    done = run_admin(site, *words)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()
