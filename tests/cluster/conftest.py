import os
import uuid

import pytest

from servers import BUCKET, KEY, SECRET, Proxy, seaweedfs


@pytest.fixture(scope="session")
def s3_port(tmp_path_factory):
    with seaweedfs(tmp_path_factory.mktemp("s3")) as port:
        yield port


@pytest.fixture(scope="module", autouse=True)
def s3_environment(s3_port):
    """No client may look for a server or for credentials anywhere else."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith("AWS_") or name.lower().endswith("_proxy"):
                patch.delenv(name)
        patch.setenv("AWS_ENDPOINT_URL", f"http://127.0.0.1:{s3_port}")
        patch.setenv("AWS_ACCESS_KEY_ID", KEY)
        patch.setenv("AWS_SECRET_ACCESS_KEY", SECRET)
        yield


@pytest.fixture
def url():
    """Where no table is yet."""
    return f"s3://{BUCKET}/{uuid.uuid4().hex}/table"


@pytest.fixture
def proxy(s3_port):
    with Proxy(s3_port) as server:
        yield server
        server.shutdown()
