version: 1
library: libcurl

functions:
  - {names: [curl_easy_perform], role: blocking, blocks: http}
  - {names: [curl_multi_wait, curl_multi_poll], role: blocking, blocks: http, timeout: 4}
