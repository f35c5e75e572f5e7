# Qt 6's containers, I/O and logging.
version: 1
library: Qt

types:
  - names: [QList::iterator, QList::const_iterator, QSharedPointer]
    role: view
  - {names: [QScopedPointer], role: owner}

functions:
  - classes: [QList, QVarLengthArray, QString, QByteArray]
    names: ['operator[]', at]
    role: element-of
  - classes: [QList, QVarLengthArray, QString, QByteArray]
    names: [begin, cbegin, constBegin, data, constData]
    role: view-of
  - classes: [QList, QVarLengthArray, QString, QByteArray]
    names: [end, cend, constEnd]
    role: end-of
  - classes: [QList, QVarLengthArray, QString, QByteArray, QMap, QMultiMap, QHash, QMultiHash, QSet]
    names: [size, length]
    role: size-of
  - classes: [QList, QVarLengthArray, QString, QByteArray, QMap, QMultiMap, QHash, QMultiHash, QSet]
    names: [isEmpty, empty]
    role: is-empty
  - {classes: [QMap, QHash], names: ['operator[]'], role: inserts}
  - classes: [QList, QVarLengthArray, QString, QByteArray, QMap, QMultiMap, QHash, QMultiHash, QSet]
    names: [contains, count, value, values, keys, indexOf, constFind]
    role: reads
  - {classes: [QList, QVarLengthArray], names: [emplaceBack, emplace_back], role: emplaces}
  - classes: [QList, QVarLengthArray, QString, QByteArray, QMap, QMultiMap, QHash, QMultiHash, QSet]
    names: [append, prepend, push_back, push_front, operator<<, operator+=, insert, emplace, unite]
    role: appends
  - classes: [QList, QVarLengthArray, QString, QByteArray, QMap, QMultiMap, QHash, QMultiHash, QSet]
    names: [pop_back, pop_front, erase, remove, removeAt, removeAll, removeOne, removeFirst,
            removeLast, clear]
    role: removes
  - classes: [QList, QVarLengthArray, QString, QByteArray, QMap, QMultiMap, QHash, QMultiHash, QSet]
    names: [take, takeAt, takeFirst, takeLast, resize, reserve, fill, swap, detach]
    role: mutates
  - {classes: [QQueue, QStack], names: [enqueue, push], role: appends}
  - {classes: [QQueue, QStack], names: [dequeue, pop], role: mutates}
  - {classes: [QScopedPointer, QSharedPointer], names: [data, get], role: view-of}
  - {classes: [QScopedPointer, QSharedPointer], names: [reset], role: removes}
  - {classes: [QScopedPointer], names: [take], role: detach}
  - {classes: [QScopedPointer], names: [swap], role: swaps}
  - {names: [qMin], role: minimum}
  - {names: [qMax], role: maximum}
  - {names: [qSwap], role: swaps}
  - {names: [qAsConst], role: forwards}

  - classes: [QFile, QSaveFile]
    names: [open, read, readAll, readLine, write, flush, commit, copy, rename, remove]
    role: blocking
    blocks: file
  - classes: [QProcess]
    names: [waitForStarted, waitForFinished, waitForReadyRead, waitForBytesWritten]
    role: blocking
    blocks: process
    timeout: 1
  - {classes: [QProcess], names: [execute], role: blocking, blocks: process}
  - classes: [QAbstractSocket, QLocalSocket, QTcpServer]
    names: [waitForConnected, waitForDisconnected, waitForReadyRead, waitForBytesWritten,
            waitForNewConnection]
    role: blocking
    blocks: socket
    timeout: 1
  - classes: [QSqlDatabase, QSqlQuery]
    names: [open, commit, exec, execBatch]
    role: blocking
    blocks: database
  - {classes: [QEventLoop], names: [exec], role: blocking, blocks: other}
  - {classes: [QMessageLogger], names: [debug, info, warning, critical], role: logs}
  - {classes: [QMessageLogger], names: [fatal], role: exits}
