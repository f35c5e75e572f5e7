version: 1
library: SQLite

functions:
  - names: [sqlite3_open, sqlite3_open16, sqlite3_open_v2, sqlite3_exec, sqlite3_step,
            sqlite3_get_table, sqlite3_backup_step, sqlite3_blob_open, sqlite3_blob_read,
            sqlite3_blob_write, sqlite3_wal_checkpoint, sqlite3_wal_checkpoint_v2]
    role: blocking
    blocks: database
  - {names: [sqlite3_sleep], role: blocking, blocks: sleep, timeout: 1}
  - {names: [sqlite3_mutex_enter], role: lock}
  - {names: [sqlite3_mutex_try], role: try-lock}
  - {names: [sqlite3_mutex_leave], role: unlock}
