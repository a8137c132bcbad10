//! A map as a picture that stands alone.

use super::shapes::{label_position, outline};
use super::{Map, Winner};
use crate::svg::{FAINT, INK, Text, begin, clipped, text_width, wrapped};
use std::fmt::{self, Write};

// In pixels.
const LEFT: f64 = 88.0;
const TOP: f64 = 60.0;
const WIDTH: f64 = 560.0;
const HEIGHT: f64 = 400.0;
const BOTTOM: f64 = TOP + HEIGHT;
const LEGEND: f64 = LEFT + WIDTH + 28.0;
const LINE: f64 = 24.0;

/// The most winners that the legend names.
const NAMED: usize = 15;

impl Map {
    /// The map as an SVG file, with axes, a legend and the notes. It looks best at 280 by 200 cells.
    pub fn to_svg(&self) -> String {
        let mut svg = String::new();
        self.write(&mut svg).expect("a string takes any text");
        svg
    }

    fn write(&self, svg: &mut String) -> fmt::Result {
        let names = self.winners.iter().take(NAMED);
        let widest = names
            .map(|it| text_width(&clipped(it.name())))
            .fold(90.0, f64::max);
        let width = (LEGEND + widest + 100.0).ceil();
        let notes = self
            .notes
            .iter()
            .flat_map(|note| wrapped(note, width - LEFT));
        let notes = Vec::from_iter(notes);
        let height = BOTTOM + 68.0 + 18.0 * notes.len() as f64;
        let title = format!("What {} chooses", clipped(&self.brain));
        begin(svg, [width, height], &title)?;
        let title = Text(&title);
        writeln!(
            svg,
            r#"<text x="{LEFT}" y="38" font-size="18" font-weight="600">{title}</text>"#
        )?;
        self.write_cells(svg)?;
        self.write_names(svg)?;
        self.write_axes(svg)?;
        self.write_legend(svg, width - 24.0)?;
        for (line, note) in notes.iter().enumerate() {
            let y = BOTTOM + 74.0 + 18.0 * line as f64;
            let note = Text(note);
            writeln!(
                svg,
                r#"<text x="{LEFT}" y="{y}" font-size="12" fill="{FAINT}" dy="-2">{note}</text>"#
            )?;
        }
        writeln!(svg, "</svg>")
    }

    /// The width and height of one cell.
    fn cell(&self) -> [f64; 2] {
        [
            WIDTH / self.rows[0].len() as f64,
            HEIGHT / self.rows.len() as f64,
        ]
    }

    fn write_cells(&self, svg: &mut String) -> fmt::Result {
        let [across, down] = self.cell();
        let grid = format!(r#"transform="translate({LEFT} {TOP}) scale({across} {down})""#);
        writeln!(svg, r#"<g {grid} shape-rendering="crispEdges">"#)?;
        for (place, winner) in self.winners.iter().enumerate() {
            let path = outline(&self.rows, |cell| cell.winner == place);
            let fill = fill(winner);
            let name = Text(winner.name());
            writeln!(
                svg,
                r#"<path fill="{fill}" d="{path}"><title>{name}</title></path>"#
            )?;
        }
        writeln!(svg, "</g>")?;
        let draws = outline(&self.rows, |cell| cell.is_draw);
        if !draws.is_empty() {
            // As a clip, so that the cells' scale does not stretch the stripes.
            writeln!(
                svg,
                r##"<pattern id="stripes" width="7" height="7" patternUnits="userSpaceOnUse" patternTransform="rotate(45)"><rect width="2" height="7" fill="#fff" opacity=".6"/></pattern>
<clipPath id="draws"><path {grid} d="{draws}"/></clipPath>
<rect x="{LEFT}" y="{TOP}" width="{WIDTH}" height="{HEIGHT}" fill="url(#stripes)" clip-path="url(#draws)" pointer-events="none"/>"##
            )?;
        }
        Ok(())
    }

    /// Names each region that has the room, so that nothing rests on color alone.
    fn write_names(&self, svg: &mut String) -> fmt::Result {
        let [across, down] = self.cell();
        writeln!(
            svg,
            r#"<g text-anchor="middle" font-weight="600" stroke-width="5" stroke-linejoin="round" paint-order="stroke">"#
        )?;
        for (place, winner) in self.winners.iter().enumerate().take(NAMED) {
            let name = clipped(winner.name());
            let size = [(text_width(&name) + 12.0) / across, 20.0 / down];
            if let Some([x, y]) =
                label_position(&self.rows, place, size.map(|it| it.ceil() as usize))
            {
                let x = LEFT + x * across;
                let y = TOP + y * down + 4.0;
                let ink = if winner.is_dark() { "#fff" } else { INK };
                let halo = fill(winner);
                let name = Text(&name);
                writeln!(
                    svg,
                    r#"<text x="{x:.0}" y="{y:.0}" fill="{ink}" stroke="{halo}">{name}</text>"#
                )?;
            }
        }
        writeln!(svg, "</g>")
    }

    fn write_axes(&self, svg: &mut String) -> fmt::Result {
        let mut lines = format!("M{LEFT} {TOP}V{BOTTOM}h{WIDTH}");
        writeln!(svg, r#"<g font-size="12" fill="{FAINT}">"#)?;
        for (fraction, label) in self.x.ticks() {
            let x = LEFT + fraction * WIDTH;
            let y = BOTTOM + 20.0;
            write!(lines, "M{x:.0} {BOTTOM}v5")?;
            writeln!(
                svg,
                r#"<text x="{x:.0}" y="{y}" text-anchor="middle">{label}</text>"#
            )?;
        }
        for (fraction, label) in self.y.ticks() {
            let x = LEFT - 9.0;
            let y = BOTTOM - fraction * HEIGHT;
            write!(lines, "M{LEFT} {y:.0}h-5")?;
            writeln!(
                svg,
                r#"<text x="{x}" y="{y:.0}" dy="4" text-anchor="end">{label}</text>"#
            )?;
        }
        let middle = LEFT + WIDTH / 2.0;
        let below = BOTTOM + 44.0;
        let halfway = TOP + HEIGHT / 2.0;
        let [x, y] = [&self.x, &self.y].map(|axis| Text(&clipped(&axis.name)).to_string());
        writeln!(
            svg,
            r#"</g>
<path d="{lines}" fill="none" stroke="{FAINT}" shape-rendering="crispEdges"/>
<g text-anchor="middle" font-size="14" font-weight="600">
<text x="{middle}" y="{below}">{x}</text>
<text transform="translate(30 {halfway}) rotate(-90)">{y}</text>
</g>"#
        )
    }

    fn write_legend(&self, svg: &mut String, right: f64) -> fmt::Result {
        let (named, others) = self.winners.split_at(NAMED.min(self.winners.len()));
        let entry = |winner: &Winner| (vec![fill(winner)], clipped(winner.name()), winner.share);
        let mut entries = Vec::from_iter(named.iter().map(entry));
        if !others.is_empty() {
            let share = others.iter().map(|winner| winner.share).sum();
            entries.push((Vec::new(), format!("{} more", others.len()), share));
        }
        if self.drawn_share() > 0.0 {
            let fills = vec![FAINT.into(), "url(#stripes)".into()];
            entries.push((fills, "with a draw".into(), self.drawn_share()));
        }
        for (line, (fills, name, share)) in entries.iter().enumerate() {
            let top = TOP + LINE * line as f64;
            for fill in fills {
                writeln!(
                    svg,
                    r#"<rect x="{LEGEND}" y="{top}" width="16" height="16" rx="3" fill="{fill}"/>"#
                )?;
            }
            let x = LEGEND + 24.0;
            let y = top + 13.0;
            let name = Text(name);
            let percent = share * 100.0;
            writeln!(
                svg,
                r#"<text x="{x}" y="{y}">{name}</text><text x="{right}" y="{y}" text-anchor="end" fill="{FAINT}">{percent:.1}%</text>"#
            )?;
        }
        Ok(())
    }
}

fn fill(winner: &Winner) -> String {
    let [red, green, blue] = winner.color;
    format!("#{red:02x}{green:02x}{blue:02x}")
}
