# shellcheck shell=sh disable=SC2034,SC2154
# Builds the program for the launcher. Each build gets a folder of its own that is never changed, apart from gaining a
# class archive for each Java that runs it, so a running job is safe from later builds.

# Brings the latest build up to date, unless another launcher does so first. Call it in a subshell.
build_once() {
  mkdir -p "$builds" 2>/dev/null || :
  [ -w "$builds" ] || fail "cannot build in $builds; run once as a user who can write there"
  take_lock
  sources_are_built || compile
  [ -f "$build/$class_archive" ] || archive_classes
}

# The lock is a link that names its holder's process, so a holder that was killed does not keep it.
take_lock() {
  lock=$builds/lock
  told=
  misses=0
  until ln -s "$$" "$lock" 2>/dev/null; do
    holder=$(readlink "$lock") || holder=
    if [ -n "$holder" ] && [ "$holder" != $$ ] && kill -0 "$holder" 2>/dev/null; then
      [ -n "$told" ] || echo "Waiting for process $holder to build Marquetry"
      told=yes
      sleep 1
    elif [ $((misses += 1)) -gt 20 ]; then
      fail "cannot make the link $lock; is the disk full, or one without symbolic links?"
    elif [ -n "$holder" ] && [ "$(readlink "$lock")" = "$holder" ]; then
      rm -f "$lock"
    fi
  done
  trap 'rm -f "$lock"' EXIT
  trap 'exit 1' HUP INT TERM
}

compile() {
  [ -x "$java_home/bin/javac" ] || need_jdk "the Java in $java_home has no compiler"
  command -v mvn >/dev/null || fail "Maven is not installed; install it (apt install maven, or brew install maven)"
  echo "Building Marquetry"
  remove_unused_builds
  build=$(mktemp -d "$builds/build.XXXXXX")
  chmod 755 "$build"
  : >"$build/started"

  libraries=$checkout/marquetry-cli/target/launcher/lib
  rm -rf "$libraries"
  log=$builds/build.log
  if ! (cd "$checkout" && JAVA_HOME=$java_home MAVEN_OPTS="-XX:TieredStopAtLevel=1 ${MAVEN_OPTS:-}" \
    mvn -B -q -Dquick -DskipTests -Dmaven.test.skip -Dbuild.folder=target/launcher -pl marquetry-cli -am package) \
    >"$log" 2>&1; then
    head -n 20 "$log"
    fail "the build failed; all of its output is in $log"
  fi
  mv "$libraries" "$build/lib"
  mv "$build"/lib/marquetry-cli-*.jar "$build/lib/marquetry.jar"
  unpack_codecs
  echo "${build##*/}" >"$builds/latest.new"
  mv "$builds/latest.new" "$builds/latest"
}

# Keeps the latest build, which a launcher may be about to start, and any that a running command names.
remove_unused_builds() {
  in_use="$build $(ps -A -ww -o args= 2>/dev/null || cat /proc/[0-9]*/cmdline 2>/dev/null | tr '\0' ' ')"
  for old in "$builds"/build.??????; do
    case $in_use in
      *"${old##*/}"*) ;;
      *) rm -rf "$old" ;;
    esac
  done
}

# Each codec library would copy its native code to a temporary file on every run, as it still does on other platforms.
unpack_codecs() {
  mkdir "$build/native" "$build/unpacked"
  musl=
  [ ! -e /lib/ld-musl-x86_64.so.1 ] || musl=-musl
  case $(uname -sm) in
    'Linux x86_64') platform=linux/amd64 snappy_platform=Linux/x86_64$musl ;;
    'Linux aarch64') platform=linux/aarch64 snappy_platform=Linux/aarch64 ;;
    'Darwin x86_64') platform=darwin/x86_64 snappy_platform=Mac/x86_64 ;;
    'Darwin arm64') platform=darwin/aarch64 snappy_platform=Mac/aarch64 ;;
    *) return ;;
  esac
  (
    cd "$build/unpacked" || exit
    "$java_home/bin/jar" xf ../lib/zstd-jni-*.jar "$platform/"
    "$java_home/bin/jar" xf ../lib/lz4-java-*.jar "net/jpountz/util/$platform/"
    "$java_home/bin/jar" xf ../lib/snappy-java-*.jar "org/xerial/snappy/native/$snappy_platform/"
    find . -type f -exec mv {} ../native/ \;
  )
  rm -r "$build/unpacked"
}

# Archives the classes that a small sort and an inspection load, so that later runs map them instead of parsing them. The JVM ignores an
# archive that it cannot use, so a failure here costs only time.
archive_classes() {
  work=$(mktemp -d "$build/archive.XXXXXX")
  : >"$work/archive"
  MARQUETRY_JAVA_OPTS=
  size_heap
  {
    (exec_java "-XX:DumpLoadedClassList=$work/classes" sort "$checkout/samples/lineitem.parquet" \
      --by l_shipmode,l_shipdate -o "$work/sorted.parquet" --compression zstd --memory 256MB --threads 2 --json) || :
    (exec_java "-XX:DumpLoadedClassList=$work/more" inspect "$checkout/samples/lineitem.parquet") || :
    # A class may be listed twice, but not under two numbers.
    cat "$work/classes" "$work/more" | sed 's/ id: [0-9]*$//' | awk '!seen[$0]++' >"$work/all" || :
    "$java_home/bin/java" -Xshare:dump -XX:-UseCompressedOops "-XX:SharedClassListFile=$work/all" \
      "-XX:SharedArchiveFile=$work/archive" -cp "$build/lib/marquetry.jar" || :
  } >"$builds/archive.log" 2>&1
  mv "$work/archive" "$build/$class_archive"
  rm -r "$work"
}
