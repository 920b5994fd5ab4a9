# shellcheck shell=sh disable=SC2034,SC2154,SC3013,SC3067
# Keeps what makes the start quick: an archive of parsed classes, and the codecs' native libraries, which would otherwise
# be copied to temporary files on every run. The program runs without them, so a failure here costs only time.
#
# An entry serves one copy of the program on one Java. It links to both, and has the modification time of a file of each.
# It never changes once it is whole. The tests -ef, -nt, -ot and -O are in every shell that is used as sh.

# Sets $cached to the entry for $program and $java_home, which it makes if need be, or to nothing.
find_cache() {
  cached=
  if [ -n "$checkout" ] && [ -O "$program" ]; then
    cache=$program/cache
  elif [ -n "${XDG_CACHE_HOME:-}" ]; then
    cache=$XDG_CACHE_HOME/marquetry/launcher
  elif [ -O "${HOME:-}" ]; then
    cache=$HOME/.cache/marquetry/launcher
  else
    return 0
  fi
  find_entry || {
    (make_entry) </dev/null >/dev/null 2>&1 || :
    find_entry || :
  }
}

# Entries hold code, so they must be the user's own.
find_entry() {
  for entry in "$cache/java-$java_version".??????; do
    if [ "$entry/program" -ef "$program" ] && [ "$entry/java" -ef "$java_home" ] && is_current "$entry" &&
      [ -O "$cache" ] && [ -O "$entry" ]; then
      cached=$entry
      return 0
    fi
  done
  return 1
}

is_current() {
  same_time "$1/program.time" "$1/program/lib/marquetry.jar" && same_time "$1/java.time" "$1/java/lib/modules"
}

same_time() {
  [ -f "$1" ] && [ -f "$2" ] && ! [ "$1" -nt "$2" ] && ! [ "$1" -ot "$2" ]
}

# Call it in a subshell. Only one launcher at a time makes an entry; the others run without it instead of waiting.
make_entry() {
  umask 077
  mkdir -p "$cache" && [ -O "$cache" ] && chmod 700 "$cache" || return
  # One that was killed leaves its claim behind.
  find "$cache/claim" -prune -mmin +5 -exec rmdir {} \;
  mkdir "$cache/claim" || return
  trap 'rmdir "$cache/claim"' EXIT
  trap 'exit 1' HUP INT TERM
  ! find_entry || return
  for entry in "$cache"/java-*.??????; do
    is_current "$entry" || rm -rf "$entry"
  done

  # The archive names the jars by their paths, which must outlast any link that led here.
  program=$(cd -P "$program" && pwd) && java_home=$(cd -P "$java_home" && pwd) || return
  entry=$(mktemp -d "$cache/java-$java_version.XXXXXX") || return
  touch -r "$program/lib/marquetry.jar" "$entry/program.time" || return
  touch -r "$java_home/lib/modules" "$entry/java.time" || return
  cached=$entry
  unpack_codecs >"$entry/log" 2>&1 || rm -rf "$entry/native"
  archive_classes >>"$entry/log" 2>&1 || rm -f "$entry/classes.jsa"
  rm -rf "$entry/training"
  ln -s "$program" "$entry/program" && ln -s "$java_home" "$entry/java"
}

unpack_codecs() {
  "$java_home/bin/java" -XX:+UseSerialGC -XX:-UsePerfData -cp "$program/lib/*" dev.marquetry.cli.NativeCodecs \
    "$entry/native" || return
  # On a file system that is mounted noexec they could not be loaded.
  for library in "$entry"/native/*; do
    chmod u+x "$library" && [ -x "$library" ] || return
  done
}

# Archives the classes that a small sort, a filtered partitioning and an inspection load, so that later runs map them
# instead of parsing and linking them.
archive_classes() {
  training=$entry/training
  sample=$program/samples/lineitem.parquet
  mkdir "$training" && cd "$training" || return
  list_classes sort "$sample" --by l_shipmode,l_shipdate -o sorted.parquet --compression zstd --threads 2 --json
  list_classes partition "$sample" --by l_shipmode -o parts --threads 2 \
    --where "l_quantity < 40 AND l_shipmode <> 'AIR'" --columns '!l_tax'
  list_classes inspect "$sample"
  # A class may be listed twice, but not under two numbers.
  sed 's/ id: [0-9]*$//' ./*.classes | awk '!seen[$0]++' >all
  find_class_path
  # shellcheck disable=SC2086 # The archive serves only runs with these same options.
  set -- $NATIVE_OPTIONS
  # Linked classes save a small job an eighth of its time.
  [ "$java_major" -lt 25 ] || set -- "$@" -XX:+AOTClassLinking
  "$java_home/bin/java" -Xshare:dump -XX:+UseSerialGC -Xmx64m -XX:-UseCompressedOops -XX:-UsePerfData "$@" \
    -XX:SharedClassListFile=all "-XX:SharedArchiveFile=$entry/classes.jsa" -cp "$class_path"
}

list_classes() (
  MARQUETRY_JAVA_OPTS=-XX:DumpLoadedClassList=$1.classes
  find_extras
  size_heap --memory=256MB
  exec_java "$@"
)
