from contextlib import closing

from sqlalchemy import JSON, column, insert, table

from api.lti.platforms import platform_for_launch, platform_for_login, remove_platform
from api.lti.registration import find_invitation
from api.web.sessions import digest, scope_of_session
from shared.settings import Settings
from shared.storage.clock import UtcDateTime, now
from shared.storage.database import Database
from shared.storage.schema import migrate, upgrade

SITE = "https://moodle.example.edu"
TYPES = {"deployment_ids": JSON, "origins": JSON, "expires_at": UtcDateTime, "created_at": UtcDateTime}


def fill_as_before(connection):
    def add(into, **values):
        connection.execute(
            insert(table(into, *(column(key, TYPES.get(key)) for key in values))).values(values)
        )

    upgrade(connection, "0006")
    add("tenants", id=1, name="uni", last_event=0, expired_event=0, created_at=now())
    addresses = {"issuer": SITE, "auth_url": f"{SITE}/auth", "jwks_url": f"{SITE}/jwks", "origins": [SITE]}
    add("lti_platforms", id="p", tenant_id=1, client_id="c", deployment_ids=["3", "4"], **addresses)
    add("lti_invitations", digest=digest("invited"), tenant_id=1, origin=SITE, expires_at=now(600))
    add("web_sessions", digest=digest("launched"), tenant_id=1, platform_id="p", expires_at=now(600))
    add("web_sessions", digest=digest("linked"), tenant_id=1, expires_at=now(600))


def test_platforms_invitations_and_sign_ins_outlast_the_upgrade_and_launches_stop_erasing(database_url):
    settings = Settings(database_url=database_url)
    with closing(Database(settings)) as database:
        database.write(fill_as_before)
        migrate(settings)
        with database.read() as connection:
            platform = platform_for_launch(connection, platform_for_login(connection, SITE, None, None), "4")
            assert (platform.id, platform.origins, platform.erasing_roles) == ("p", [SITE], [])
            assert find_invitation(connection, "invited").origins == [SITE]
            assert scope_of_session(connection, "linked").may_erase
            assert not scope_of_session(connection, "launched").may_erase
        database.write(remove_platform, "p")
        assert database.write(scope_of_session, "launched") is None
