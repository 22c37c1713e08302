"""A real proxy between a guest and the host."""

import os
import shutil

import pytest

from tests.browser.lab import Server

# The site's block is the manual's. The rest keeps Caddy on loopback and in its own folder.
CADDYFILE = """{{
    admin off
    auto_https disable_redirects
    default_bind 127.0.0.1
    local_certs
    skip_install_trust
    storage file_system certificates
    servers {{
        protocols h1 h2
    }}
}}
https://127.0.0.1:{port} {{
    handle_path /gin/* {{
        reverse_proxy 127.0.0.1:{target}
    }}
}}
"""


class Caddy(Server):
    """Serves a port over TLS, under the path /gin/."""

    def __init__(self, folder, target):
        if not shutil.which("caddy"):
            (pytest.fail if os.environ.get("CI") else pytest.skip)("It needs Caddy installed.")

        def command(port):
            (folder / "Caddyfile").write_text(CADDYFILE.format(port=port, target=target))
            return ["env", f"XDG_DATA_HOME={folder}", "caddy", "run"]

        super().__init__(folder, command)
        self.url = f"https://127.0.0.1:{self.port}/gin/"
