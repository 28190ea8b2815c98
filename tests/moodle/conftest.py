from tests.service.rig import client, make_rig, migrated_url, rig  # noqa: F401
