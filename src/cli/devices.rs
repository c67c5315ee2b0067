//! `mazeflood devices`.

use mazeflood::{Adapter, Result};

use super::{Status, console::print};

/// List the GPU adapters and say which would be used
#[derive(clap::Args)]
pub struct Args {
    /// Print one JSON object instead of the list
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args) -> Result<Status> {
    let adapters = mazeflood::adapters();
    let best = adapters.first();
    let hardware = best.filter(|adapter| !adapter.software);
    let name = |adapter: Option<&Adapter>| adapter.map(|adapter| adapter.name.clone());
    if args.json {
        print(serde_json::json!({"adapters": adapters, "gpu": name(best), "auto": name(hardware)}))?;
        return Ok(Status::Done);
    }
    for Adapter { name, api, driver, software, .. } in &adapters {
        print(format!("{name}: {api}, {driver}, {}", if *software { "software" } else { "hardware" }))?;
    }
    print(match name(best) {
        Some(name) => format!("--backend gpu uses {name}"),
        None => "no adapter was found; --backend gpu needs a Vulkan, Metal or DirectX 12 driver".to_owned(),
    })?;
    print(match name(hardware) {
        Some(name) => format!("--backend auto uses {name} where that ends sooner than the CPU"),
        None => "--backend auto uses the CPU, since there is no hardware adapter".to_owned(),
    })?;
    Ok(Status::Done)
}
