from cardwright.cli.main import main

main(prog_name="cardwright")
