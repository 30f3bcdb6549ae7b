"""Debian's Apache and nginx on loopback, compressing pages as Debian sets them up to."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

from tests.tools import missing

_APACHE = """
ServerRoot {work}
ServerName 127.0.0.1
Listen 127.0.0.1:{port}
PidFile pid
ErrorLog errors
DocumentRoot {folder}
TypesConfig /dev/null
AddType text/html .html
AddOutputFilterByType DEFLATE text/html
CustomLog access "%>s %m %U"
"""
_MODULES = ("mpm_event", "authz_core", "mime", "filter", "deflate")
_NGINX = """
daemon off; master_process off; pid pid; error_log errors;
events {{}}
http {{
    types {{ text/html html; }}
    gzip on;
    log_format short '$status $request_method $uri';
    access_log access short;
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp; uwsgi_temp_path temp; scgi_temp_path temp;
    server {{ listen 127.0.0.1:{port}; root {folder}; }}
}}
"""


@contextmanager
def real_server(name, folder, work):
    """Yields the URL, and the log, which has a status, a method and a path a line."""
    program = shutil.which(name, path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if not program:
        missing(f"{name} is not installed")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    work.mkdir()
    config = work / "config"
    modules = "".join(f"LoadModule {each}_module /usr/lib/apache2/modules/mod_{each}.so\n" for each in _MODULES)
    config.write_text((modules + _APACHE if name == "apache2" else _NGINX).format(work=work, port=port, folder=folder))
    words = ["-X", "-f", config] if name == "apache2" else ["-p", work, "-e", "errors", "-c", config]
    with subprocess.Popen([program, *words], start_new_session=True) as server:
        try:
            while server.poll() is None and not _answers(port):
                time.sleep(0.02)
            assert server.poll() is None
            yield f"http://127.0.0.1:{port}/", work / "access"
        finally:
            server.kill()


def _answers(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0
