"""What Prometheus can ask for. No label names a person or a chat."""

from prometheus_client import Counter, Gauge, Histogram

_SECONDS = (0.025, 0.05, 0.1, 0.2, 0.3, 0.5, 1, 2, 5, 10, 30, 60, 300)

MESSAGES = Counter("shoutan_messages", "Messages, by what became of them.", ["channel", "outcome"])
NOTICES = Counter("shoutan_notices", "Messages that met a busy, flooded or private bot.", ["channel", "kind"])
REPLY_SECONDS = Histogram(
    "shoutan_reply_seconds", "From a message's arrival to its reply's.", ["channel"], buckets=_SECONDS
)
CHATS = Gauge("shoutan_chats_waiting", "Chats that are waiting for a reply from this process.", ["channel"])
JOB_SECONDS = Histogram("shoutan_job_seconds", "The running time of jobs.", ["kind", "outcome"], buckets=_SECONDS)
RETRIES = Counter("shoutan_telegram_retries", "Calls to Telegram that had to be made again.", ["cause"])
BACKLOG = Gauge("shoutan_backlog", "Unfinished work in the database, of all processes.", ["kind"])
LAG_SECONDS = Histogram(
    "shoutan_loop_lag_seconds", "How late the event loop runs.", buckets=(0.005, 0.01, *_SECONDS[:8])
)
