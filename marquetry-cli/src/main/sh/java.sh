# shellcheck shell=sh disable=SC2034,SC2154
# Finds a Java and starts the program on it.

# The codecs may load native code without a warning. Zstandard's classes for Java 22 and later call it through method
# handles, which take a tenth of a second to build on every run, so its older ones are used.
NATIVE_OPTIONS='--enable-native-access=ALL-UNNAMED -Djdk.util.jar.version=21'

# Under an ASCII locale Java cannot name a file with an accent. A UTF-8 locale that is asked for but not installed, as
# in many containers, is ASCII too, so the C library's own takes its place.
use_utf8() {
  case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in
    C | POSIX | *[Uu][Tt][Ff]*8*)
      if [ -d /usr/lib/locale/C.utf8 ] || [ -d /usr/lib/locale/C.UTF-8 ]; then
        export LC_ALL=C.UTF-8
      fi
      ;;
  esac
  case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in
    C | POSIX) export LC_ALL=en_US.UTF-8 ;;
  esac
}

need_java() {
  kind='Java runtime' package=openjdk-25-jre-headless
  [ -z "$checkout" ] || kind=JDK package=openjdk-25-jdk-headless
  fail "$1; install a $kind 25 or later (apt install $package, or brew install openjdk), or point JAVA_HOME at one"
}

# Sets $java_home, $java_version and $java_major.
find_java() {
  java_home=${JAVA_HOME:-}
  if [ -z "$java_home" ]; then
    java=$(command -v java) || need_java "Java is not installed"
    resolve "$java"
    java_home=${resolved%/bin/java}
    if [ ! -f "$java_home/release" ]; then
      # The command is a wrapper, as on macOS or under a version manager, so only Java itself knows its home.
      java_home=$("$java" -XshowSettings:properties -version 2>&1 | sed -n 's/^ *java\.home = //p')
    fi
  fi
  [ -x "$java_home/bin/java" ] || need_java "there is no Java in ${java_home:-PATH}"

  java_version=0
  if [ -f "$java_home/release" ]; then
    while IFS='="' read -r name _ value _; do
      case $name in JAVA_VERSION) java_version=$value && break ;; esac
    done <"$java_home/release"
  fi
  java_major=${java_version%%[!0-9]*}
  java_major=${java_major:-0}
}

require_java() {
  [ "$java_major" -ge "$1" ] || need_java "the Java in $java_home is too old"
}

# Succeeds if the input is too small for the optimising compiler to repay its cost, which takes a job of about two
# seconds. On dense or nested data that is 96 MiB of files, or three times as much where no row moves.
input_is_small() (
  most=96
  [ "${1:-}" != compact ] || most=$((most * 3))
  [ $# -le 100 ] || return 1
  previous=
  for argument; do
    shift
    case $previous in
      -o | --output | --temp-dir | --columns | --where) ;;
      *)
        case $argument in --output=*) ;; - | @* | *://* | *[*?[]*) return 1 ;; esac
        [ ! -e "$argument" ] || set -- "$@" "$argument"
        ;;
    esac
    previous=$argument
  done
  [ $# -gt 0 ] || return 1
  # The last line is the total. A tree of many files is not walked to its end.
  total=$(du -ackL -- "$@" 2>/dev/null | sed -n '5000q;$p')
  parse_number "${total%%[!0-9]*}" && [ "$number" -lt $((most * 1024)) ]
)

# Sets $class_path. Our own jars come first, so that a job finds the files that it looks up without opening the others.
find_class_path() {
  set -- "$program"/lib/marquetry-core-*.jar
  class_path=$program/lib/marquetry.jar:$1
  for jar in "$program"/lib/*.jar; do
    case $jar in
      "$program/lib/marquetry.jar" | "$1") ;;
      *) class_path=$class_path:$jar ;;
    esac
  done
}

# Replaces this process with the program, as find_cache, find_extras and size_heap have set it up.
exec_java() {
  small=
  ! input_is_small "$@" || small=true
  # A rewrite of a large input is spared the heap's growth, after which Java 25 puts even short-lived objects in the old
  # generation. Only pages that are touched count as memory, but the collector's tables take a part in 500 at once.
  case $small${1:-} in sort | partition | compact) first_heap=$((heap < 8192 * MiB ? heap : 8192 * MiB)) ;; esac
  # The buffers are large, pooled arrays that live as long as the job, so they go straight to the old generation, where
  # the serial collector needs no room beside them. Only those that do not fit a thread's own allocation buffer do.
  options="-XX:+UseSerialGC -Xms$first_heap -Xmx$heap -Xmn$young -XX:PretenureSizeThreshold=32k"
  options="$options -XX:TLABSize=32k -XX:-ResizeTLAB"
  # Plain pointers let one class archive serve heaps of any size.
  options="$options -XX:-UseCompressedOops"
  # The heap grows in few steps, and the collection before each leaves the arrays where they are.
  options="$options -XX:MinHeapFreeRatio=60 -XX:MaxHeapFreeRatio=100 -XX:MarkSweepAlwaysCompactCount=1000"
  options="$options -XX:-UsePerfData -Xlog:disable -XX:+DisplayVMOutputToStderr -XX:+UnlockDiagnosticVMOptions"
  options="$options -Dmarquetry.memory=$memory -Dmarquetry.young=$young -Dmarquetry.libraries=$extra_heap"
  # The kernels are short loops that run hot at once. Compiling them early, and inlining less around them, takes about a
  # second off every job. On a small input the optimising compiler would not repay even what is left of its cost.
  options="$options -XX:Tier3InvocationThreshold=100 -XX:Tier3MinInvocationThreshold=2 -XX:Tier3CompileThreshold=1000"
  options="$options -XX:Tier4InvocationThreshold=40000 -XX:Tier4MinInvocationThreshold=40"
  options="$options -XX:Tier4CompileThreshold=100000 -XX:Tier3BackEdgeThreshold=4000 -XX:Tier4BackEdgeThreshold=200000"
  options="$options -XX:FreqInlineSize=60 -XX:InlineSmallCode=600"
  if [ -n "$small" ]; then
    options="$options -XX:TieredStopAtLevel=1"
    # Picocli's class files are too old for the class archive, and verifying them on every run takes 15 ms.
    [ -n "$extra_classes" ] || options="$options -XX:-BytecodeVerificationRemote"
  fi
  if [ "$memory" -lt $((4000 * MB)) ]; then
    # Each compiler thread can hold tens of megabytes.
    options="$options -XX:CICompilerCount=2"
  fi
  if [ -d /sys/kernel/mm/transparent_hugepage ]; then
    options="$options -XX:+UseTransparentHugePages"
  fi
  if [ "$java_major" -lt 25 ]; then
    # There codecs hold off the collector while they work, and by default an allocation gives up after waiting twice.
    options="$options -XX:GCLockerRetryAllocationCount=100"
  fi
  [ ! -t 0 ] || options="$options -Dmarquetry.keyboard=true"
  if [ -t 2 ] && [ "${TERM:-}" != dumb ]; then
    size=$(stty size <&2) || size=
    case $size in
      *' '[1-9]*) options="$options -Dmarquetry.terminal=${size#* }" ;;
      *) options="$options -Dmarquetry.terminal=80" ;;
    esac
  fi
  if [ -n "$hadoop" ]; then
    options="$options -Dslf4j.internal.verbosity=ERROR -Dlog4j.configuration=dev/marquetry/hadoop/silent-log4j.properties"
  fi
  if [ "$java_major" -ge 24 ]; then
    # Otherwise Java warns of Hadoop's use of Unsafe.
    options="$options ${extra_classes:+--sun-misc-unsafe-memory-access=allow}"
  fi
  options="$options $NATIVE_OPTIONS"
  export MALLOC_ARENA_MAX="${MALLOC_ARENA_MAX:-2}"

  class_archive=$cached/classes.jsa natives=$cached/native
  [ -n "$cached" ] && [ -f "$class_archive" ] || class_archive=
  [ -n "$cached" ] || natives=$program/lib
  find_class_path
  set -f
  # shellcheck disable=SC2086
  exec "$java_home/bin/java" $options ${class_archive:+"-XX:SharedArchiveFile=$class_archive"} \
    "-Djava.library.path=$natives$extra_natives" "-Dorg.xerial.snappy.lib.path=$natives" ${MARQUETRY_JAVA_OPTS:-} \
    -cp "$class_path$extra_classes" dev.marquetry.cli.Main "$@"
}
