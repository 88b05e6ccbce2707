"""The generated VHDL designs, as hardware_sweep.py measures them."""

from report.experiment import Section
from report.hardware import designs, right_to_left, streams
from report.results import Results


def section(results: Results) -> Section:
    source = (
        "Designs from parcurve hardware. One request's cycles are the generator's counts, which the tests compare with "
        "simulation, and a stream's are simulated. Area is Yosys's estimate for a Xilinx 7-series part, and a clock is "
        "nextpnr's for a Lattice ECP5. No board has run these designs."
    )
    if results.cut_short:
        source += " The sweep was cut short."
    experiments = [e for part in (right_to_left, streams, designs) for e in part.experiments(results)]
    return Section("Hardware", source, experiments)
