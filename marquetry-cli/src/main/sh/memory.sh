# shellcheck shell=sh disable=SC2034
# Sizes the JVM so that the whole process stays under --memory. It never refuses an argument: what it cannot read it
# leaves at the default, for the command to refuse in its own words.

MB=1000000
MiB=1048576

# Sets $number to a run of digits, or fails. A leading zero would make it octal.
parse_number() {
  number=${1#"${1%%[!0]*}"}
  case $1 in '' | *[!0-9]*) return 1 ;; esac
  [ ${#number} -le 18 ] && number=${number:-0}
}

# Sets $bytes to a size as dev.marquetry.Size reads it, or fails. The heap must be sized before Java can be asked.
parse_size() {
  amount=${1%%[!0-9.]*}
  unit=${1#"$amount"}
  unit=${unit# }
  case $unit in
    ?[Bb]) base=1000 ;;
    '' | ? | ?[Ii] | ?[Ii][Bb]) base=1024 ;;
    *) return 1 ;;
  esac
  case $unit in
    '' | [Bb]) scale=1 ;;
    [Kk]*) scale=$base ;;
    [Mm]*) scale=$((base * base)) ;;
    [Gg]*) scale=$((base * base * base)) ;;
    [Tt]*) scale=$((base * base * base * base)) ;;
    *) return 1 ;;
  esac
  whole=${amount%%.*}
  fraction=${amount#"$whole"}
  fraction=${fraction#.}000000
  parse_number "${fraction%"${fraction#??????}"}" || return 1
  millionths=$number
  parse_number "0$whole" && [ "$number" -lt $(((1 << 62) / scale)) ] || return 1
  bytes=$((number * scale + millionths * scale / 1000000))
}

# Lowers $available to the limit in a file of the control group at $1$2, and of each group above it. In a container
# the group's own folder is often mounted as the top one.
heed_control_group() {
  group=${2%/}
  while :; do
    if [ -r "$1$group/$3" ] && read -r limit <"$1$group/$3" && parse_number "$limit"; then
      available=$((number < available ? number : available))
    fi
    [ -n "$group" ] || return 0
    group=${group%/*}
  done
}

# Sets $available to the bytes of memory that the machine or the container has, and $cores.
measure_machine() {
  if [ ! -r /proc/meminfo ]; then
    facts=$(/usr/sbin/sysctl -n hw.memsize hw.ncpu) || fail "cannot tell how much memory this machine has"
    available=${facts%%[!0-9]*}
    cores=${facts##*[!0-9]}
    return
  fi
  read -r _ kibibytes _ </proc/meminfo
  available=$((kibibytes * 1024))
  if [ -r /proc/self/cgroup ]; then
    while IFS=: read -r _ controllers path; do
      case ,$controllers, in
        ,,) heed_control_group /sys/fs/cgroup "$path" memory.max ;;
        *,memory,*) heed_control_group /sys/fs/cgroup/memory "$path" memory.limit_in_bytes ;;
      esac
    done </proc/self/cgroup
  fi
  online=0
  [ ! -r /sys/devices/system/cpu/online ] || read -r online </sys/devices/system/cpu/online
  cores=$((${online##*[!0-9]} + 1))
}

# Sets $memory, $heap, $first_heap and $young, in bytes, from the command's arguments.
size_heap() {
  measure_machine
  memory=$((available / 2))
  threads=$cores
  previous=
  for argument; do
    case $previous in --memory | --threads) argument=$previous=$argument ;; esac
    case $argument in
      --) break ;;
      --memory=*) ! parse_size "${argument#*=}" || memory=$((bytes < available ? bytes : available)) ;;
      --threads=*) ! parse_number "${argument#*=}" || threads=$number ;;
    esac
    previous=$argument
  done
  memory=$((memory > 256 * MB ? memory : 256 * MB))

  # Outside the heap are the JVM's code and classes, each working thread's stack and transfer buffer, and the
  # collector's tables. The engine lets no more threads work than the memory has room for.
  threads=$((threads < memory / (16 * MB) ? threads : memory / (16 * MB)))
  heap=$((memory - 72 * MB - ${extra_memory:-0} - threads * MB - memory / 100))
  # The JVM would round each size up to a huge page.
  heap=$((heap - heap % (2 * MiB)))
  young=$(((8 + threads / 2 * 2) * MiB))
  first_heap=$((young + 64 * MiB))
}
