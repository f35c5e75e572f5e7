# Streams, <stdio.h> and <filesystem>.
version: 1
library: std
consoles: [std::cout, std::cerr, std::clog, std::wcout, std::wcerr, std::wclog, stdout, stderr]

types:
  - names: [std::basic_ifstream, std::basic_ofstream, std::basic_fstream]
    role: file-stream
  - names: [std::basic_istringstream, std::basic_ostringstream, std::basic_stringstream]
    role: string-stream

functions:
  # Opening takes a path and a mode; the other constructors take less.
  - classes: [std::basic_ifstream, std::basic_ofstream, std::basic_fstream]
    names: [constructor, open]
    when: {arity: 2}
    role: blocking
    blocks: file
    outputs: [receiver]
  - classes: [std::basic_ofstream, std::basic_fstream]
    names: [close]
    role: blocking
    blocks: file
    outputs: [receiver]
  - {classes: [std::basic_ostream], names: [operator<<, put, write, flush, seekp], role: stream-io}
  - {classes: [std::basic_istream], names: [getline, read, readsome], role: stream-io, outputs: [1]}
  - {classes: [std::basic_istream], names: [operator>>, get, peek, ignore, seekg], role: stream-io}
  - names: [std::operator<<, std::operator>>, std::getline, std::endl, std::flush]
    when: {argument: 1, types: [std::basic_ostream, std::basic_istream]}
    role: stream-io
  - classes: [std::basic_istringstream, std::basic_ostringstream, std::basic_stringstream]
    names: [str]
    when: {arity: 1}
    role: mutates

  - {names: [printf, vprintf, puts, putchar, perror, wprintf], role: logs}
  - {names: [fscanf], role: stream-io, blocks: file, outputs: [3]}
  - {names: [fgets, fread], role: stream-io, subject: last, blocks: file, outputs: [1]}
  - names: [fprintf, vfprintf, vfscanf, fgetc, getc, fflush, fwprintf]
    role: stream-io
    blocks: file
  - names: [fputs, fputc, putc, fwrite]
    role: stream-io
    subject: last
    blocks: file
  - names: [fopen, freopen, fclose, tmpfile, remove, rename, scanf, getchar]
    role: blocking
    blocks: file
  - {names: [system], role: blocking, blocks: process}

  # Reading a file's metadata is left alone.
  - names: [std::filesystem::copy, std::filesystem::copy_file, std::filesystem::rename,
            std::filesystem::remove, std::filesystem::remove_all, std::filesystem::resize_file,
            std::filesystem::create_directory, std::filesystem::create_directories]
    role: blocking
    blocks: file
