# PostgreSQL's client. PQgetResult has no row: after PQisBusy it does not wait.
version: 1
library: libpq

functions:
  # Its third argument asks not to wait.
  - {names: [PQgetCopyData], when: {argument: 3, has-bits: 1}, role: none}
  - names: [PQconnectdb, PQconnectdbParams, PQsetdbLogin, PQreset, PQping, PQpingParams, PQexec,
            PQexecParams, PQprepare, PQexecPrepared, PQdescribePrepared, PQdescribePortal,
            PQgetCopyData, PQcancel, PQfn]
    role: blocking
    blocks: database
