# shellcheck shell=bash
# The mosaics that "try" makes on both systems, from main.jpg and photos/ in the current folder.

declare -A trials=(
  [album]='--columns 24'
  [texture]='--columns 16 --style texture --shape hexagon --size-steps 1 --gap 4'
  [rows]='--columns 16 --style natural --layout rows --turn 3 --overlay 20'
  [classic]='--columns 12 --classic --metric ciede2000 --detail 20'
)

# make_mosaics NAME COMMAND...: writes NAME-TRIAL.png, .tsv and .mosaic for each trial.
make_mosaics() {
  local trial
  for trial in "${!trials[@]}"; do
    # shellcheck disable=SC2086 # The options are words.
    "${@:2}" generate main.jpg --library photos ${trials[$trial]} --width 900 --quiet -o "$1-$trial.png" \
      --map "$1-$trial.tsv" --project "$1-$trial.mosaic"
  done
}
