# shellcheck shell=sh disable=SC2034,SC2154
# Builds the program from a checkout. Each build gets a folder of its own that is never changed, apart from gaining a
# cache, so a running job is safe from later builds.

builds=$checkout/target/launcher

# Sets $program to a build of the sources as they are now.
find_build() {
  if ! sources_are_built; then
    (build_once) </dev/null >&2
    read -r build <"$builds/latest"
    build=$builds/$build
  fi
  program=$build/program
}

# Sets $build to the folder of the latest build, and succeeds if that is newer than every source. Folders count as
# sources, because removing a file changes nothing else.
sources_are_built() {
  build=
  [ -f "$builds/latest" ] && read -r build <"$builds/latest" || return 1
  build=$builds/$build
  set -- "$checkout/pom.xml"
  for module in core arrow s3 hadoop cli; do
    set -- "$@" "$checkout/marquetry-$module/pom.xml" "$checkout/marquetry-$module/src/main"
  done
  [ -d "$build/program" ] && [ -z "$(exec find "$@" -newer "$build/started" 2>/dev/null)" ]
}

# Brings the latest build up to date, unless another launcher does so first. Call it in a subshell.
build_once() {
  mkdir -p "$builds" 2>/dev/null || :
  [ -w "$builds" ] || fail "cannot build in $builds; run once as a user who can write there"
  take_lock
  sources_are_built || compile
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
  require_java 25
  [ -x "$java_home/bin/javac" ] || need_java "the Java in $java_home has no compiler"
  command -v mvn >/dev/null || fail "Maven is not installed; install it (apt install maven, or brew install maven)"
  echo "Building Marquetry"
  remove_unused_builds
  build=$(mktemp -d "$builds/build.XXXXXX")
  chmod 755 "$build"
  : >"$build/started"

  assembled=$checkout/marquetry-cli/target/launcher/program
  rm -rf "$assembled"
  log=$builds/build.log
  if ! (cd "$checkout" && JAVA_HOME=$java_home MAVEN_OPTS="-XX:TieredStopAtLevel=1 ${MAVEN_OPTS:-}" \
    mvn -B -q -Dquick -Plauncher -pl marquetry-cli -am generate-test-sources) >"$log" 2>&1; then
    head -n 20 "$log"
    fail "the build failed; all of its output is in $log"
  fi
  mv "$assembled"/* "$build/program"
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
