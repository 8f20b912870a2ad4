"""No command may slow down as the database grows."""

import re

from sqlalchemy import Engine, event

from tests.bot.test_privacy import lived_a_little

SMALL = {"jobs", "posts", "releases"}  # work under way, one row a subscribed group, and the operator's own


async def test_no_command_reads_a_whole_table(api, bot):
    asked = {}

    def note(_connection, _cursor, statement, parameters, *_):
        asked[statement] = parameters

    event.listen(Engine, "before_cursor_execute", note)
    try:
        zelda, there, _ = await lived_a_little(api)
        for command in ("/games", "/rank", "/progress", "/review", "/sgf", "/settings", "/undo", "/export", "/forget"):
            zelda.post(command)
        await zelda.tap(await zelda.until("Erase everything"), "Erase everything")
        await bot.inbox.rename_chat(there.key, "telegram:-5")
        await bot.inbox.recover()
        await bot.inbox.drained()
    finally:
        event.remove(Engine, "before_cursor_execute", note)

    def scans(connection):
        return [
            (step.detail, statement)
            for statement, parameters in asked.items()
            if statement.startswith(("SELECT", "UPDATE", "DELETE")) and not statement.endswith("WHERE 0 = 1")
            for step in connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {statement}", parameters)
            if (found := re.match(r"SCAN (?!anon_)(\w+)(?! USING (COVERING )?INDEX inbox_waiting)\b", step.detail))
            and found[1] not in SMALL
        ]

    assert len(asked) > 50
    assert await bot.database.run(scans) == []
