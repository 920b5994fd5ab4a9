# shellcheck shell=sh disable=SC2034,SC2154
# S3 and Hadoop join the class path, and get memory of their own, only for a command that may use them.

# From the command's arguments, sets $hadoop if they may name one of its locations, $extra_classes to more of the class
# path, $extra_natives to more of the library path, and $extra_memory and $extra_heap to the bytes that these libraries
# take outside the heap and in it.
find_extras() {
  s3='' hadoop=''
  for argument; do
    case $argument in
      @*) note_list "${argument#@}" ;;
      --*=* | -o=*) note_location "${argument#*=}" ;;
      *) note_location "${argument#-o}" ;;
    esac
  done

  extra_classes='' extra_natives='' extra_memory=0 extra_heap=0
  [ -n "$s3$hadoop" ] || return 0
  extra_classes=":$program/lib/extras/*"
  [ -z "$s3" ] || extra_memory=$((68 * MB)) extra_heap=$((16 * MB))
  [ -z "$hadoop" ] || add_hadoop
}

note_location() {
  case ${1%%://*} in
    "$1" | [Ff][Ii][Ll][Ee] | *[!A-Za-z0-9+.-]*) ;;
    [Ss]3) s3=yes ;;
    *) hadoop=yes ;;
  esac
}

# A list that is remote, or a pipe, is left for the command to read, and may name anything.
note_list() {
  if [ -f "$1" ] && [ "$1" = "${1#/dev/}" ]; then
    # shellcheck disable=SC2013
    for scheme in $(LC_ALL=C awk 'match($0, "[A-Za-z0-9+.-]+://") {
        scheme = substr($0, RSTART, RLENGTH)
        if (!seen[scheme]++) print scheme
      }' 2>/dev/null <"$1"); do
      note_location "$scheme"
    done
  else
    s3=yes hadoop=yes
  fi
}

# Hadoop's own script knows its jars and its configuration. If there is no Hadoop, the command says so when it needs one.
add_hadoop() {
  if [ -n "${HADOOP_HOME:-}" ] && [ -x "$HADOOP_HOME/bin/hadoop" ]; then
    script=$HADOOP_HOME/bin/hadoop
  else
    script=$(command -v hadoop) || script=
  fi
  if [ -n "$script" ]; then
    classes=$(JAVA_HOME=$java_home "$script" classpath </dev/null 2>/dev/null) ||
      fail "'$script classpath' failed; run it to see why, or point HADOOP_HOME at a Hadoop that works"
  else
    classes=${HADOOP_CLASSPATH:-}
  fi
  [ -n "$classes" ] || return 0
  extra_classes=$extra_classes${HADOOP_CONF_DIR:+:$HADOOP_CONF_DIR}:$classes
  extra_natives=${HADOOP_HOME:+:$HADOOP_HOME/lib/native}
  extra_memory=$((extra_memory + 64 * MB)) extra_heap=$((16 * MB))
}
