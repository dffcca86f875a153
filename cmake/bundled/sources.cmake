# The library sources of every release build. Each row has a name, the upstream archive's path in a
# Debian mirror's pool/main, its SHA-256, and its licence files. The versions are those of Debian 13,
# because a mirror keeps a stable release's archives.
texbake_pin_source(brotli b/brotli/brotli_1.1.0.orig.tar.gz
  10973f4b4199eafa1d5735ef661ddb2ec2f97319ee9fd1824d4aabe08cff5265 LICENSE)
texbake_pin_source(cjson c/cjson/cjson_1.7.18.orig.tar.gz
  3aa806844a03442c00769b83e99970be70fbef03735ff898f4811dd03b9f5ee5 LICENSE)
texbake_pin_source(expat e/expat/expat_2.9.0.orig.tar.gz
  6e8ce7b52ebbaa423c59becc7cf1e6875c42e49228c062ac8123c10e700cec27 expat/COPYING)
texbake_pin_source(freetype f/freetype/freetype_2.13.3+dfsg.orig.tar.xz
  686ec73cbf6783b245dd068a09ce807b729ac0f8a46dd70f7867923c32fdf4de
  LICENSE.TXT docs/FTL.TXT src/bdf/README src/pcf/README)
texbake_pin_source(harfbuzz h/harfbuzz/harfbuzz_10.2.0.orig.tar.xz
  620e3468faec2ea8685d32c46a58469b850ef63040b3565cde05959825b48227 COPYING src/ms-use/COPYING)
texbake_pin_source(icu i/icu/icu_76.1.orig.tar.gz
  dfacb46bfe4747410472ce3e1144bf28a102feeaa4e3875bac9b4c6cf30f4f3e LICENSE)
texbake_pin_source(libdeflate libd/libdeflate/libdeflate_1.23.orig.tar.gz
  1ab18349b9fb0ce8a0ca4116bded725be7dcbfa709e19f6f983d99df1fb8b25f COPYING)
texbake_pin_source(libpng libp/libpng1.6/libpng1.6_1.6.48.orig.tar.gz
  b17e99026055727e8cba99160c3a9a7f9af788e9f786daeadded5a42243f1dd0 LICENSE)
texbake_pin_source(libyaml liby/libyaml/libyaml_0.2.5.orig.tar.gz
  fa240dbf262be053f3898006d502d514936c818e422afdcf33921c63bed9bf2e License)
texbake_pin_source(stb libs/libstb/libstb_0.0~git20241109.5c20573+ds.orig.tar.xz
  a3a5820445a7dd063516bb542a5cd54ced8efc9c5a30bfbaae1bab6dec2c1a74 LICENSE)
texbake_pin_source(xxhash x/xxhash/xxhash_0.8.3.orig.tar.gz
  aae608dfe8213dfd05d909a57718ef82f30722c392344583d3f39050c7f29a80 LICENSE)
texbake_pin_source(zlib z/zlib/zlib_1.3.dfsg+really1.3.1.orig.tar.gz
  60dd315c07f616887caa029408308a018ace66e3d142726a97db164b3b8f69fb LICENSE)
