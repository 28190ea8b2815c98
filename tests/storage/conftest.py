from tests.service.rig import client, make_rig, migrated_url, new_model, rig  # noqa: F401
